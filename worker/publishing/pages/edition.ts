// What an edition changes in the pages that the Worker serves.
import type { Edition } from '../../../shared/contract/editions.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import { findEdition, MINI, presentEdition } from '../../puzzles/editions/lookup.ts';

export interface PageEdition {
  /** Undefined unless the address names an edition that can be played. */
  edition?: Edition;
  /** The edition does not exist, or is suspended. The widget says which. */
  isGone?: boolean;
}

/** With the database out of reach, the page is served without the look, and the widget offers a retry. */
export async function lookUpEdition(services: Services, id: string | undefined): Promise<PageEdition> {
  try {
    return id ? { edition: presentEdition(await findEdition(services, id)) } : {};
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { isGone: error.code === 'not_found' || error.code === 'switched_off' };
  }
}

/** A publisher's pages show nothing of ours, even while their edition cannot be read. */
export function isPublishers(id: string | undefined): boolean {
  return !!id && id !== MINI;
}

// A link's preview.
import type { Edition } from '../../../shared/contract/editions.ts';
import { isPublishers } from './edition.ts';

/** Our own picture, from site/public. */
export const PICTURE = { path: '/card.png', width: 1200, height: 630 };

/** `id` is the edition that the address names, and `edition` is that one if it could be read. */
export function titleOf(
  league: string | undefined,
  id: string | undefined,
  edition: Edition | undefined,
): string {
  if (edition) return league ? `${league} · ${edition.title}` : edition.title;
  if (isPublishers(id)) return league ?? "Today's sliding puzzle";
  return league ? `${league} on Slideboard` : "Slideboard: today's sliding puzzle";
}

import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import type { PuzzleRow } from '../../puzzles/daily/tables.ts';
import { findEdition, MAIN } from '../../puzzles/editions/lookup.ts';
import type { SignedIn } from '../identity/sessions.ts';

/** Refuses a host token outside its own edition. */
export function assertAtHome({ edition: own }: SignedIn, edition: string): void {
  if (own === null || own === edition) return;
  const asked = edition === MAIN ? 'the main puzzles' : `the edition "${edition}"`;
  throw new Refusal('forbidden', `This host token is for the edition "${own}", and not for ${asked}.`, {
    reason: 'host_token',
  });
}

/** Refuses whoever cannot be ranked in an edition, or in one of its puzzles. A ban is checked by the write itself. */
export async function assertRankable(
  services: Services,
  player: SignedIn,
  { edition, contest = null }: Pick<PuzzleRow, 'edition'> & Partial<PuzzleRow>,
): Promise<void> {
  assertAtHome(player, edition);
  if (player.edition === edition) return;
  // A contest stays for the host's readers, even if its edition has been opened to anyone since.
  if (!contest && (await findEdition(services, edition)).players === 'anyone') return;
  throw new Refusal('forbidden', "This edition ranks only its host's own readers. Send a host token.", {
    reason: 'not_vouched',
  });
}

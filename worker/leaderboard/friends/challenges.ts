// A challenge is a sealed text that names a player and a puzzle, so sharing one writes nothing.

import type { SQL } from 'drizzle-orm';
import { eq, sql } from 'drizzle-orm';
import type { Challenge } from '../../../shared/contract/friends.ts';
import { splits } from '../../../shared/engine/splits.ts';
import { select, valueIn } from '../../platform/db/sql.ts';
import type { Params } from '../../platform/db/statement.ts';
import { statement } from '../../platform/db/statement.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import { isActiveIn } from '../../players/admission/queries.ts';
import { currentIdOf } from '../../players/identity/merge.ts';
import type { Viewer } from '../../players/identity/names.ts';
import { nameOf } from '../../players/identity/names.ts';
import { findPuzzle } from '../../puzzles/daily/days.ts';
import { presentWithoutTiles } from '../../puzzles/daily/rules.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { score, storedScores } from '../scores/stored.ts';
import { seal, unseal } from '../seal.ts';
import { voidedAtOf } from './queries.ts';

/** `voidedAt` is the player's at the time of sharing. A later one voids the challenge. */
type Shared = { player: string; puzzle: string; voidedAt: number };

export function challengeOf(services: Services, { player, puzzle, voidedAt }: Shared): Promise<string> {
  return seal(services, 'challenge', `${player} ${voidedAt.toString(36)} ${puzzle}`);
}

/** The same for every cause, so that it tells nothing about the player. */
export function noSuchChallenge(): Refusal {
  return new Refusal('not_found', 'This challenge is incomplete, or no longer stands.');
}

const selectChallenger = statement((p: Params<Shared & { viewer: Viewer }>) => {
  const id = currentIdOf(p.player) as SQL<string>;
  const edition = valueIn(puzzles.edition, eq(puzzles.id, p.puzzle));
  const { moveCount, timeMs, untimedReason, moves } = score;
  return select(
    { id, name: nameOf(id, p.viewer), moveCount, timeMs, untimedReason, moves },
    sql`from ${storedScores({ players: id, puzzles: p.puzzle }, 'moveCount', 'timeMs', 'untimedReason', 'moves', 'hidden')}
      where not hidden and ${isActiveIn(id, edition)} and ${voidedAtOf(id)} <= ${p.voidedAt} order by moveCount limit 1`,
  );
});

export async function readChallenge(
  services: Services,
  code: string,
  viewer: Viewer,
): Promise<Challenge & Pick<Shared, 'voidedAt'>> {
  const [player, voided, id] = (await unseal(services, 'challenge', code))?.split(' ') ?? [];
  if (!player || !voided || !id) throw noSuchChallenge();
  const voidedAt = Number.parseInt(voided, 36);
  const best = await services.db.first(selectChallenger({ player, puzzle: id, voidedAt, viewer }));
  if (!best) throw noSuchChallenge();
  const puzzle = await findPuzzle(services, id);
  const { seed: _seed, solution: _solution, ...shown } = presentWithoutTiles(puzzle, services.runtime.now());
  return {
    player: { id: best.id, name: best.name },
    puzzle: { ...shown, ...(!puzzle.contest && { tiles: puzzle.tiles }) },
    result: {
      moveCount: best.moveCount,
      timeMs: best.timeMs,
      retried: best.untimedReason === 'retry',
      splits: splits(puzzle, best.moves),
    },
    voidedAt,
  };
}

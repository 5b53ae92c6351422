// What a score's reply and `/today` both say about a player's best solve of a puzzle.
import type { resultFields, Score } from '../../../shared/contract/scores.ts';
import { splits } from '../../../shared/engine/splits.ts';
import type { Services } from '../../platform/services.ts';
import type { PuzzleRow } from '../../puzzles/daily/tables.ts';
import { challengeOf } from '../friends/challenges.ts';
import type { Standings } from '../rankings/reads.ts';
import { betterThan, NOWHERE, placeOf } from '../rankings/reads.ts';

type Described = Pick<Score, 'rank' | 'total' | keyof typeof resultFields>;

export async function describeResult(
  services: Services,
  puzzle: PuzzleRow,
  solver: { player: string; voidedAt: number },
  { moves, retried }: { moves: string; retried: boolean },
  standings: Standings = NOWHERE,
): Promise<Described> {
  return {
    ...placeOf(standings),
    betterThan: betterThan(standings.people),
    retried,
    splits: splits(puzzle, moves),
    challenge: await challengeOf(services, { ...solver, puzzle: puzzle.id }),
  };
}

import { sql } from 'drizzle-orm';
import type { OwnSolve, Solve } from '../../../shared/contract/scores.ts';
import { select } from '../../platform/db/sql.ts';
import { type Params, statement } from '../../platform/db/statement.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import { isActiveIn } from '../../players/admission/queries.ts';
import type { Viewer } from '../../players/identity/names.ts';
import { nameOf } from '../../players/identity/names.ts';
import { findPuzzle } from '../../puzzles/daily/days.ts';
import { isClosed } from '../../puzzles/daily/rules.ts';
import type { PuzzleRow } from '../../puzzles/daily/tables.ts';
import { challengeOf } from '../friends/challenges.ts';
import { voidedAtOf } from '../friends/queries.ts';
import type { Attempt } from './queries.ts';
import { score, storedScores } from './stored.ts';

const bestSolve = statement((p: Params<Attempt & { edition: string; viewer: Viewer }>) =>
  select(
    {
      name: nameOf(p.player, p.viewer),
      moves: score.moves,
      timeMs: score.timeMs,
      points: score.points,
      untimedReason: score.untimedReason,
      voidedAt: voidedAtOf(p.player),
    },
    sql`from ${storedScores({ players: p.player, puzzles: p.puzzle }, 'moveCount', 'moves', 'timeMs', 'untimedReason', 'points', 'hidden', 'createdAt')}
      where not ${score.hidden} and ${isActiveIn(p.player, p.edition)} order by ${score.moveCount}, ${score.createdAt} limit 1`,
  ),
);

type Asked = Attempt & { viewer: Viewer };

async function readBest(
  { db }: Services,
  { id: puzzleId, edition, width, height, tiles }: PuzzleRow,
  asked: Asked,
): Promise<{ solve: Solve; retried: boolean; voidedAt: number }> {
  const row = await db.first(bestSolve({ ...asked, edition }));
  if (!row) throw new Refusal('not_found', 'This player has no solve of this puzzle.');
  if (!row.moves) throw new Refusal('not_found', 'This puzzle is so old that its moves are no longer kept.');
  const { name, untimedReason, voidedAt, ...figures } = row;
  const solve = {
    puzzleId,
    player: { id: asked.player, name },
    board: { width, height, tiles },
    moveCount: figures.moves.length,
    ...figures,
  };
  return { solve, retried: untimedReason === 'retry', voidedAt };
}

/** Anyone's best solve, with its moves, once the puzzle has closed. */
export async function readSolve(services: Services, asked: Asked): Promise<Solve> {
  const puzzle = await findPuzzle(services, asked.puzzle);
  if (!isClosed(puzzle, services.runtime.now())) {
    throw new Refusal(
      'forbidden',
      'Moves are private until the puzzle closes. A player gets their own from scores/me.',
    );
  }
  return (await readBest(services, puzzle, asked)).solve;
}

/** The caller's own, at any time, with the code that shares it. */
export async function readOwnSolve(services: Services, asked: Asked): Promise<OwnSolve> {
  const puzzle = await findPuzzle(services, asked.puzzle);
  const { solve, retried, voidedAt } = await readBest(services, puzzle, asked);
  const challenge = await challengeOf(services, { player: asked.player, puzzle: puzzle.id, voidedAt });
  return { ...solve, retried, challenge };
}

// What KEEP_DAYS does to days that were packed with their moves.
import { and, eq, lt, sql } from 'drizzle-orm';
import { select, valueIn } from '../../platform/db/sql.ts';
import type { Params } from '../../platform/db/statement.ts';
import { build, statement } from '../../platform/db/statement.ts';
import type { Services } from '../../platform/services.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { numbered } from '../scores/stored.ts';
import { packedPuzzles, packedScores } from '../scores/tables.ts';
import type { Allowance } from './allowance.ts';
import { firstDate, IS_THE_ROW, PACKED_UNTIL } from './progress.ts';
import { thinning } from './tables.ts';

/** A row is deleted and inserted again, each time with its index entry. */
const ROWS_FOR_A_SCORE = 4;

const HAS_MOVES = sql`exists (
  select 1 from ${numbered(packedScores, { puzzles: puzzles.id })} and ${packedScores.moves} is not null)`;

const MOVES_FROM = valueIn(thinning.movesFrom, IS_THE_ROW);

/** Passes over the packed days that are due and have no moves. */
const advance = statement((p: Params<{ keptSince: number }>) => {
  const movesFrom = firstDate(
    thinning.movesFrom,
    sql`(${puzzles.closesAt} >= ${p.keptSince} or ${HAS_MOVES})`,
    thinning.packedUntil,
  );
  return build
    .update(thinning)
    .set({ movesFrom })
    .where(and(IS_THE_ROW, lt(thinning.movesFrom, movesFrom)));
});

const selectDue = statement((p: Params<{ keptSince: number }>) =>
  select(
    {
      puzzle: puzzles.id,
      rows: sql<number>`(select count(*) from ${numbered(packedScores, { puzzles: puzzles.id })})`,
    },
    sql`from ${puzzles} where ${puzzles.date} = ${MOVES_FROM} and ${puzzles.date} < ${PACKED_UNTIL}
      and ${puzzles.closesAt} < ${p.keptSince} and ${HAS_MOVES}`,
  ),
);

const NEXT_NUMBER = sql`(select max(${packedPuzzles.number}) + 1 from ${packedPuzzles} where ${packedPuzzles.number} > 0)`;

/** Rows that shrink where they are free no page. Under a new number they move to the table's end, and leave whole pages. */
const REMOVAL = [
  statement((p: Params<{ puzzle: string }>) =>
    build
      .update(packedScores)
      .set({ number: NEXT_NUMBER, moves: null })
      .where(eq(packedScores.number, valueIn(packedPuzzles.number, eq(packedPuzzles.puzzleId, p.puzzle)))),
  ),
  statement((p: Params<{ puzzle: string }>) =>
    build.update(packedPuzzles).set({ number: NEXT_NUMBER }).where(eq(packedPuzzles.puzzleId, p.puzzle)),
  ),
];

/** Removes the moves of some puzzles that closed before `keptSince`. Gives whether it found any, and had room for them. */
export function removeMoves({ db }: Services, allowance: Allowance, keptSince: number): Promise<boolean> {
  return allowance.spendOn(async () => {
    const [due] = await db.write([advance({ keptSince })], [selectDue({ keptSince })]);
    let left = allowance.left;
    const chosen = due.filter(({ rows }, at) => {
      left -= ROWS_FOR_A_SCORE * (rows + 1);
      return left >= 0 || (at === 0 && allowance.isFresh);
    });
    if (chosen.length > 0) await db.batch(chosen.flatMap((puzzle) => REMOVAL.map((step) => step(puzzle))));
    return chosen.length > 0;
  });
}

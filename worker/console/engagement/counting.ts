// The SQL that works out closed days, for many editions at once.

import { eq, inArray, lt, type SQL, sql } from 'drizzle-orm';
import { finishes } from '../../leaderboard/finishes/tables.ts';
import { storedPlays, storedScores } from '../../leaderboard/scores/stored.ts';
import { firstDays } from '../../leaderboard/scores/tables.ts';
import { existsIn, insertSelect, valueIn } from '../../platform/db/sql.ts';
import { type Params, statement } from '../../platform/db/statement.ts';
import { isActiveIn } from '../../players/admission/queries.ts';
import { puzzleIdsIn } from '../../puzzles/daily/queries.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { engagementDays } from './tables.ts';

/** `days` is a JSON array of `[edition, date]`, with each edition once. */
type Step = { days: string; billingDay: number };

/** Defines `due`, the days that are still to be counted, and `played`, with a row for each puzzle and player. */
function withPlays(days: SQL): SQL {
  const [edition, date] = [sql`value ->> 0`, sql`value ->> 1`];
  const ofDays = { puzzles: sql`select puzzle from board` };
  return sql`
    with due (edition, date) as materialized (
      select ${edition}, ${date} from json_each(${days})
      where not ${existsIn(engagementDays, eq(engagementDays.edition, edition), eq(engagementDays.date, date))}),
    board (puzzle, difficulty, edition, date, closesAt) as materialized (
      select ${puzzles.id}, ${puzzles.difficulty}, due.edition, due.date, ${puzzles.closesAt}
      from due cross join ${puzzles} on ${puzzles.edition} = due.edition and ${puzzles.date} = due.date),
    played as (
      select board.*, player, moveCount, timeMs
      from (
        select puzzle, player, min(moveCount) as moveCount, max(timeMs) as timeMs from (
          select puzzle, player, null as moveCount, null as timeMs from ${storedPlays(ofDays)}
          union all select puzzle, player, moveCount, timeMs from ${storedScores(ofDays, 'moveCount', 'timeMs', 'hidden')} where not hidden)
        group by puzzle, player)
      cross join board using (puzzle)
      where ${isActiveIn(sql`player`, sql`board.edition`)})`;
}

/** Selects each puzzle's `median` of a column of `played`, leaving out nulls. */
function mediansOf(column: SQL): SQL {
  return sql`
    select puzzle, avg(figure) as median from (
      select puzzle, ${column} as figure, row_number() over ordered as place, count(*) over ordered as size
      from played where ${column} is not null
      window ordered as (partition by puzzle order by ${column} rows between unbounded preceding and unbounded following))
    where place in ((size + 1) / 2, (size + 2) / 2) group by puzzle`;
}

/** A day that is counted already is left as it is. */
export const countDays = statement((p: Params<Step>) => {
  // A finish needs no start, so it may be of another level than those that the player began.
  const isUnranked = existsIn(
    finishes,
    eq(finishes.playerId, sql`played.player`),
    inArray(finishes.puzzleId, puzzleIdsIn(sql`played.edition`, sql`played.date`)),
    lt(finishes.createdAt, sql`played.closesAt`),
  );
  const firstDate = valueIn(
    firstDays.date,
    eq(firstDays.playerId, sql`played.player`),
    eq(firstDays.edition, sql`played.edition`),
  );
  const countOf = (condition: SQL): SQL => sql`count(*) filter (where ${condition})`;
  const figures = {
    edition: sql`edition`,
    date: sql`date`,
    countedOn: p.billingDay,
    started: sql`count(ranked)`,
    finished: countOf(sql`ranked or unranked`),
    finishedUnranked: countOf(sql`unranked`),
    newPlayers: countOf(sql`age = 0`),
    back1: countOf(sql`age = 1`),
    back7: countOf(sql`age = 7`),
    back30: countOf(sql`age = 30`),
    medians: sql`coalesce(middle.medians, '[]')`,
  };
  return sql`
    ${withPlays(p.days)},
    person as materialized (
      select edition, max(moveCount is not null) as ranked, ${isUnranked} as unranked,
        julianday(date) - julianday(${firstDate}) as age
      from played group by edition, player),
    moves as (${mediansOf(sql`moveCount`)}),
    times as (${mediansOf(sql`timeMs`)}),
    middle as (
      select edition, json_group_array(
        json_object('difficulty', difficulty, 'moveCount', moves.median, 'timeMs', times.median)) as medians
      from board join moves using (puzzle) left join times using (puzzle) group by edition)
    ${insertSelect(engagementDays, figures, sql`from due left join person using (edition) left join middle using (edition) group by edition`)}`;
});

// The SQL that works out closed days, for many editions at once.
import { type SQL, sql } from 'drizzle-orm';
import { isActiveIn } from '../admission/index.ts';
import { type Params, type Query, statement } from '../db/statement.ts';
import { hasFinishBefore } from '../finishes/index.ts';
import { closingOf, puzzleFacts } from '../puzzles/index.ts';
import { playsOf } from '../scores/index.ts';
import { engagementDays, firstDays } from './tables.ts';

/** `days` is a JSON array of `[edition, date]`, with each edition once. */
type Step = { days: string; billingDay: number };

/** Defines `due`, the days that are still to be counted, and `played`, with a row for each puzzle and player. */
function withPlays(days: SQL): SQL {
  return sql`
    with due as materialized (
      select value ->> 0 as edition, value ->> 1 as date from json_each(${days})
      where not exists (select 1 from ${engagementDays} where edition = value ->> 0 and date = value ->> 1)),
    board as materialized (
      select fact.puzzle_id, fact.difficulty, due.edition, due.date, ${closingOf(sql`due.edition`, sql`due.date`)} as closes_at
      from due cross join ${puzzleFacts} fact on fact.edition = due.edition and fact.date = due.date),
    played as (
      select board.*, play.player_id, play.move_count, play.time_ms
      from ${playsOf(sql`(select puzzle_id from board)`)} play cross join board on board.puzzle_id = play.puzzle_id
      where ${isActiveIn(sql`play.player_id`, sql`board.edition`)})`;
}

/** An edition's days are counted in order, so the date that is stored first is the earliest. */
const insertFirstDays = statement(
  (p: Params<Step>) => sql`
    ${withPlays(p.days)}
    insert into ${firstDays} (player_id, edition, date) select player_id, edition, date from played where true
    on conflict do nothing`,
);

/** Selects each puzzle's `median` of a column of `played`, leaving out nulls. */
function mediansOf(column: SQL): SQL {
  return sql`
    select puzzle_id, avg(figure) as median from (
      select puzzle_id, ${column} as figure, row_number() over ordered as place, count(*) over ordered as size
      from played where ${column} is not null
      window ordered as (partition by puzzle_id order by ${column} rows between unbounded preceding and unbounded following))
    where place in ((size + 1) / 2, (size + 2) / 2) group by puzzle_id`;
}

const insertDays = statement((p: Params<Step>) => {
  // A finish needs no start, so it may be of another level than those that the player began.
  const isUnranked = sql`exists (
    select 1 from ${puzzleFacts} level where level.edition = played.edition and level.date = played.date
      and ${hasFinishBefore(sql`played.player_id`, sql`level.puzzle_id`, sql`played.closes_at`)})`;
  const firstDate = sql`(
    select known.date from ${firstDays} known where known.player_id = played.player_id and known.edition = played.edition)`;
  const aged = (days: number): SQL => sql`count(*) filter (where age = ${days})`;
  return sql`
    ${withPlays(p.days)},
    person as materialized (
      select edition, max(move_count is not null) as ranked, ${isUnranked} as unranked,
        julianday(date) - julianday(${firstDate}) as age
      from played group by edition, player_id),
    tally as (
      select edition, count(*) as started, sum(ranked or unranked) as finished, sum(unranked) as unranked,
        ${aged(0)} as new_players, ${aged(1)} as back_1, ${aged(7)} as back_7, ${aged(30)} as back_30
      from person group by edition),
    moves as (${mediansOf(sql`move_count`)}),
    times as (${mediansOf(sql`time_ms`)}),
    middle as (
      select edition, json_group_array(
        json_object('difficulty', difficulty, 'moveCount', moves.median, 'timeMs', times.median)) as medians
      from board join moves using (puzzle_id) left join times using (puzzle_id) group by edition)
    insert into ${engagementDays}
      (edition, date, counted_on, started, finished, finished_unranked, new_players, back_1, back_7, back_30, medians)
    select edition, date, ${p.billingDay}, coalesce(started, 0), coalesce(finished, 0), coalesce(unranked, 0),
      coalesce(new_players, 0), coalesce(back_1, 0), coalesce(back_7, 0), coalesce(back_30, 0), coalesce(medians, '[]')
    from due left join tally using (edition) left join middle using (edition)`;
});

/** For one batch. A day that is counted already is left as it is. */
export function countDays(step: Step): Query[] {
  return [insertFirstDays(step), insertDays(step)];
}

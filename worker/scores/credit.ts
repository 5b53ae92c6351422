// Which of a player's results count, and where. What a result adds to a ranking is in rankings/definitions.ts.
import { type SQL, sql } from 'drizzle-orm';
import { isBannedFrom } from '../admission/index.ts';
import type { Params } from '../db/statement.ts';
import { isEntered, joinedLeagues, type Member } from '../leagues/index.ts';
import { isActive } from '../players/index.ts';
import { puzzleFacts } from '../puzzles/index.ts';
import { addResults, keyIn, putResults, rankingIdSql, replaceResults } from '../rankings/index.ts';
import type { Attempt } from './queries.ts';
import { datedResultsOf, datedScores } from './results.ts';
import { scores } from './tables.ts';

/**
 * An active player's results count for everyone, which is the league '', and in each league that they were
 * entered in, unless their edition has banned the player.
 * `own` is materialized, or SQLite would read the player's scores again for each league.
 */
function counted(player: SQL, results: SQL): SQL {
  return sql`
    with own as materialized (
      select * from (${results}) cross join ${puzzleFacts} facts using (puzzle_id)
      where ${isActive(player)} and not ${isBannedFrom(player, sql`facts.edition`)})
    select own.*, league from own cross join (select '' as league union all ${joinedLeagues(player)})
    where league = '' or ${isEntered(player, sql`own.puzzle_id`, sql`league`)}`;
}

/**
 * Brings every ranking up to the player's best on one puzzle. The entry in the ranking by moves records
 * which solve has been credited, and the gain is what the best solve earns beyond that one.
 */
export const creditSolve = addResults((p: Params<Attempt>) => {
  const mine = sql`player_id = ${p.player} and puzzle_id = ${p.puzzle}`;
  return sql`
    select puzzle_id, edition, date, week, contest_ends_at, league,
      move_count, moves_since, time_ms, time_since, points_since,
      points - coalesce((select points from ${scores} where ${mine} and move_count = credited), 0) as points
    from (
      select *, ${keyIn(p.player, rankingIdSql(p.puzzle, 'moves', sql`league`))} as credited
      from (${counted(p.player, datedScores(mine))}))
    where credited is not move_count`;
});

/** Rebuilds all of a player's entries from their results, for whatever can also take a result away. */
export const rebuildRankings = replaceResults((p: Params<{ player: string }>) =>
  counted(p.player, datedResultsOf(p.player)),
);

/** Rebuilds a member's entries in one league. */
export const rebuildLeagueRankings = putResults(
  (p: Params<Member>) =>
    sql`select * from (${counted(p.player, datedResultsOf(p.player))}) where league = ${p.league}`,
);

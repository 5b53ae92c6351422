// Which of a player's results count, and where. What a result adds to a ranking is in rankings/definitions.ts.

import { eq, type SQL, sql } from 'drizzle-orm';
import { valueIn } from '../../platform/db/sql.ts';
import type { Params } from '../../platform/db/statement.ts';
import { isBannedFrom } from '../../players/admission/queries.ts';
import { isActive } from '../../players/identity/queries.ts';
import { IS_CONTEST } from '../../puzzles/daily/queries.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import type { Member } from '../leagues/queries.ts';
import { isEntered, joinedLeagues } from '../leagues/queries.ts';
import { rankingIdSql } from '../rankings/ranking.ts';
import { addResults, keyIn, putResults, replaceResults } from '../rankings/writes.ts';
import type { Attempt } from './queries.ts';
import { isMyScore } from './queries.ts';
import { datedResultsOf, datedScores } from './results.ts';
import { scores } from './tables.ts';

/**
 * An active player's results count for everyone, which is the league '', and in each league that they were
 * entered in, unless their edition has banned the player.
 * `own` is materialized, or SQLite would read the player's scores again for each league.
 */
function counted(player: SQL, results: SQL): SQL {
  const { id, edition, date, week, endsAt } = puzzles;
  return sql`
    with own as materialized (
      select result.*, ${edition} as edition, ${date} as date, ${week} as week, iif(${IS_CONTEST}, ${endsAt}, null) as contestEndsAt
      from (${results}) result cross join ${puzzles} on ${id} = puzzle
      where ${isActive(player)} and not ${isBannedFrom(player, edition)})
    select own.*, league from own cross join (select '' as league union all ${joinedLeagues(player)})
    where league = '' or ${isEntered(player, sql`puzzle`, sql`league`)}`;
}

/**
 * Brings every ranking up to the player's best on one puzzle. The entry in the ranking by moves records
 * which solve has been credited, and the gain is what the best solve earns beyond that one.
 */
export const creditSolve = addResults((p: Params<Attempt>) => {
  const creditedPoints = valueIn(scores.points, isMyScore(p), eq(scores.moveCount, sql`credited`));
  return sql`
    select puzzle, edition, date, week, contestEndsAt, league, moveCount, movesSince, timeMs, timeSince, pointsSince,
      points - coalesce(${creditedPoints}, 0) as points
    from (
      select *, ${keyIn(p.player, rankingIdSql(p.puzzle, 'moves', sql`league`))} as credited
      from (${counted(p.player, datedScores(isMyScore(p)))}))
    where credited is not moveCount`;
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

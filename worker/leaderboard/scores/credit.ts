// Which of a player's results count, and where. What a result adds to a ranking is in rankings/definitions.ts.

import type { SQL } from 'drizzle-orm';
import { eq, sql } from 'drizzle-orm';
import { valueIn } from '../../platform/db/sql.ts';
import type { Arguments, Params, Query } from '../../platform/db/statement.ts';
import { statement } from '../../platform/db/statement.ts';
import { isActiveIn } from '../../players/admission/queries.ts';
import { isApart } from '../../players/identity/queries.ts';
import { IS_CONTEST } from '../../puzzles/daily/queries.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import type { Member } from '../leagues/queries.ts';
import { isMember } from '../leagues/queries.ts';
import { leagueSolves } from '../leagues/tables.ts';
import { rankingIdSql } from '../rankings/ranking.ts';
import { addResults, keyIn, putResults, replaceResults, replaceResultsOn } from '../rankings/writes.ts';
import { rateAgain } from '../rating/entries.ts';
import { refreshRecords } from '../rating/record.ts';
import type { Attempt } from './queries.ts';
import { isMyScore } from './queries.ts';
import { bestScores } from './results.ts';
import type { Which } from './stored.ts';
import { scores } from './tables.ts';

/**
 * An active player's results count for everyone, which is the league '', and in each league that they were
 * entered in, unless their edition has banned the player.
 */
export function countedResults(which: Which): SQL {
  const { id, edition, date, week, endsAt } = puzzles;
  const { puzzleId, playerId, leagueId } = leagueSolves;
  return sql`
    with own as materialized (
      select best.*, ${edition} as edition, ${date} as date, ${week} as week, iif(${IS_CONTEST}, ${endsAt}, null) as contestEndsAt,
        ${isApart(sql`player`)} as isApart
      from (${bestScores(which)}) best cross join ${puzzles} on ${id} = puzzle
      where ${isActiveIn(sql`player`, edition)})
    select *, '' as league from own
    union all select own.*, ${leagueId} from own cross join ${leagueSolves} on ${puzzleId} = puzzle and ${playerId} = player
    where ${isMember(sql`player`, sql`${leagueId}`)}`;
}

/**
 * Brings every ranking up to the player's best on one puzzle. The entry in the ranking by moves records
 * which solve has been credited, and the gain is what the best solve earns beyond that one.
 */
export const creditSolve = addResults((p: Params<Attempt>) => {
  const creditedPoints = valueIn(scores.points, isMyScore(p), eq(scores.moveCount, sql`credited`));
  return sql`
    select player, puzzle, edition, date, week, contestEndsAt, league, isApart, moveCount, movesSince, timeMs, timeSince, pointsSince,
      points - coalesce(${creditedPoints}, 0) as points
    from (
      select *, ${keyIn(p.player, rankingIdSql(p.puzzle, 'moves', sql`league`))} as credited
      from (${countedResults({ players: p.player, puzzles: p.puzzle })}))
    where credited is not moveCount`;
});

type Queries<Args> = (args: Args) => Query[];

function inTurn<Args>(...steps: Queries<Args>[]): Queries<Args> {
  return (args) => steps.flatMap((step) => step(args));
}

/** Makes the queries that rebuild all of a player's entries from their results. */
export function rebuilding<Args extends Arguments<Args>>(
  player: (params: Params<Args>) => SQL,
): Queries<Args> {
  return inTurn(
    replaceResults(player, (players) => countedResults({ players })),
    rateAgain(player),
  );
}

/** As a ban or its lifting needs. */
export const rebuildRankings = rebuilding((p: Params<{ player: string }>) => p.player);

/** Follows a change of the player's leagues. */
export const rateMember = rateAgain((p: Params<Member>) => p.player);

/** Rebuilds a member's entries in one league. */
export const rebuildLeagueRankings = inTurn(
  putResults(
    (p: Params<Member>) =>
      sql`select * from (${countedResults({ players: p.player })}) where league = ${p.league}`,
  ),
  rateMember,
);

/** Rebuilds what a player's results on some puzzles count in. `changed` gives the player, and a `select` of the puzzles. */
export function recredit<Args extends Arguments<Args>>(
  changed: (params: Params<Args>) => { player: SQL; puzzles: SQL },
): Queries<Args> {
  const refresh = statement((p: Params<Args>) => refreshRecords(changed(p).player, changed(p).puzzles));
  return inTurn(
    replaceResultsOn(changed, (players, ids) => countedResults({ players, puzzles: ids })),
    (args) => [refresh(args)],
    rateAgain((p: Params<Args>) => changed(p).player),
  );
}

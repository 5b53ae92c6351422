import { and, eq, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import type { League, Membership } from '../../shared/contract/leagues.ts';
import { build, type Params, statement } from '../db/statement.ts';
import { activeName, editionOf, isActive, signedUpAt } from '../players/index.ts';
import { isPuzzleSince, puzzleIdsOn } from '../puzzles/index.ts';
import { leagueSolves, leagues, members } from './tables.ts';

export const MAX_OWNED = 20;
/** An improvement is credited in each league that its puzzle was entered in, so this bounds a submission. */
export const MAX_JOINED = 20;

export type Member = { player: string; league: string };

function isRowOf(p: Params<Member>): SQL {
  return sql`player_id = ${p.player} and league_id = ${p.league}`;
}

export const leagueById = statement((p: Params<{ id: string }>) =>
  build
    .select({ id: leagues.id, name: leagues.name, ownerId: leagues.ownerId })
    .from(leagues)
    .where(eq(leagues.id, p.id)),
);

export const insertLeague = statement(
  (p: Params<{ id: string; name: string; player: string; now: number }>) => sql`
    insert into ${leagues} (id, name, owner_id, created_at)
    select ${p.id}, ${p.name}, ${p.player}, ${p.now}
    where ${isActive(p.player)} and (select count(*) from ${leagues} where owner_id = ${p.player}) < ${MAX_OWNED}
    on conflict do nothing`,
);

export const updateLeagueName = statement((p: Params<League>) =>
  build.update(leagues).set({ name: p.name }).where(eq(leagues.id, p.id)),
);

function membership(player: SQL, league: SQL): SQL {
  return sql`coalesce((
    select iif(removed, 'removed', 'member') from ${members} where player_id = ${player} and league_id = ${league}), 'none')`;
}

export function isMember(player: SQL, league: SQL): SQL {
  return sql`(${membership(player, league)} = 'member')`;
}

export const selectMembership = statement(
  (p: Params<Member>) =>
    sql<{ membership: Membership }>`select ${membership(p.player, p.league)} as membership`,
);

export const leaguesOfPlayer = statement(
  (p: Params<{ player: string }>) => sql<League & { owned: number; membership: Membership }>`
    select id, name, owner_id is ${p.player} as owned, ${membership(p.player, sql`id`)} as membership
    from ${leagues} where id in (
      select id from ${leagues} where owner_id = ${p.player}
      union select league_id from ${members} where player_id = ${p.player})
    order by created_at, id`,
);

export const membersAfter = statement(
  (p: Params<{ league: string; removed: number; joinedAt: number; player: string; limit: number }>) =>
    sql<{ id: string; name: string; joinedAt: number }>`
      select player_id as id, ${activeName(sql`player_id`)} as name, joined_at as joinedAt from ${members}
      where league_id = ${p.league} and removed = ${p.removed} and name is not null
        and (joined_at, player_id) < (${p.joinedAt}, ${p.player})
      order by joined_at desc, player_id desc limit ${p.limit}`,
);

function hasRoomToJoin(player: SQL): SQL {
  return sql`(select count(*) from ${members} where player_id = ${player} and not removed) < ${MAX_JOINED}`;
}

/** Makes the player a member if `when` holds, unless they were removed or are in too many leagues. */
export function joinLeague(p: Params<Member & { now: number }>, when: SQL = sql`true`): SQL {
  return sql`
    insert into ${members} (player_id, league_id, joined_at)
    select ${p.player}, ${p.league}, ${p.now}
    where ${when} and ${isActive(p.player)} and ${hasRoomToJoin(p.player)}
    on conflict do nothing`;
}

/** Enters a member's puzzle in the league if `when` holds. */
export function enterPuzzle(p: Params<Member & { puzzle: string }>, when: SQL): SQL {
  return sql`
    insert into ${leagueSolves} (puzzle_id, player_id, league_id)
    select ${p.puzzle}, player_id, league_id from ${members} where ${isRowOf(p)} and not removed and ${when}
    on conflict do nothing`;
}

/** Whether a player's solves of a puzzle count in a league. */
export function isEntered(player: SQL, puzzle: SQLWrapper, league: SQLWrapper): SQL {
  return sql`exists (
    select 1 from ${leagueSolves} entered
    where entered.puzzle_id = ${puzzle} and entered.player_id = ${player} and entered.league_id = ${league})`;
}

/** Selects `league`: each one that the player is a member of. */
export function joinedLeagues(player: SQL): SQL {
  return sql`select league_id as league from ${members} where player_id = ${player} and not removed`;
}

export function countLeagueSolves(date: SQL): SQL {
  return sql`(select count(*) from ${leagueSolves} where puzzle_id in ${puzzleIdsOn(date)})`;
}

export const markRemoved = statement(
  (p: Params<Member>) => sql`update ${members} set removed = 1 where ${isRowOf(p)}`,
);

export const markReadmitted = statement(
  (p: Params<Member>) =>
    sql`update ${members} set removed = 0 where ${isRowOf(p)} and ${hasRoomToJoin(p.player)}`,
);

/** Someone who was removed cannot shake that off by leaving. */
export const deleteMember = statement(
  (p: Params<Member>) => sql`delete from ${members} where ${isRowOf(p)} and not removed`,
);

export function leagueSolvesOf(player: SQL<string>): SQL | undefined {
  return and(
    isPuzzleSince(leagueSolves.puzzleId, signedUpAt(player), editionOf(player)),
    eq(leagueSolves.playerId, player),
  );
}

/** The puzzles entered in leagues that the player has left. */
export const deleteLeftSolves = statement(
  (p: Params<{ player: string }>) => sql`
    delete from ${leagueSolves} where ${leagueSolvesOf(p.player)}
      and +league_id not in (select league_id from ${members} where player_id = ${p.player})`,
);

export const deleteMemberships = statement((p: Params<{ player: string }>) =>
  build.delete(members).where(eq(members.playerId, p.player)),
);

export const disown = statement((p: Params<{ player: string }>) =>
  build.update(leagues).set({ ownerId: null }).where(eq(leagues.ownerId, p.player)),
);

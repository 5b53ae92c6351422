import { desc, eq, sql } from 'drizzle-orm';
import type { PastRace, Race } from '../../shared/contract/races.ts';
import { build, type Params, statement } from '../db/statement.ts';
import { activeName, isActive } from '../players/index.ts';
import { raceResults, races, roomSeats } from './tables.ts';

export const MAX_OPEN_ROOMS = 10;
/** A ban or a deletion calls this many of the player's rooms at most, since an invocation's calls are limited. */
const LATEST_ROOMS = 30;

type RoomPlayer = { code: string; player: string; now: number };

/** A failed creation leaves a row that nothing deletes. So only rows newer than `since` count towards the limit. */
export const insertCreator = statement(
  (p: Params<RoomPlayer & { since: number }>) => sql`
    insert into ${roomSeats} (code, player_id, created, joined_at) select ${p.code}, ${p.player}, 1, ${p.now}
    where ${isActive(p.player)}
      and (select count(*) from ${roomSeats} where player_id = ${p.player} and created and joined_at > ${p.since}) < ${MAX_OPEN_ROOMS}
    on conflict do nothing`,
);

export const insertSeat = statement(
  (p: Params<RoomPlayer>) => sql`
    insert into ${roomSeats} (code, player_id, created, joined_at) select ${p.code}, ${p.player}, 0, ${p.now}
    where ${isActive(p.player)} on conflict do nothing`,
);

export const activeNames = statement(
  (p: Params<{ ids: string }>) => sql<{ id: string; name: string }>`
    select value as id, ${activeName(sql`value`)} as name from json_each(${p.ids}) where name is not null`,
);

export const roomsOfPlayer = statement((p: Params<{ player: string }>) =>
  build
    .select({ code: roomSeats.code })
    .from(roomSeats)
    .where(eq(roomSeats.playerId, p.player))
    .orderBy(desc(roomSeats.joinedAt))
    .limit(LATEST_ROOMS),
);

export const deleteSeatsOfRoom = statement((p: Params<{ code: string }>) =>
  build.delete(roomSeats).where(eq(roomSeats.code, p.code)),
);

export const deleteSeatsOfPlayer = statement((p: Params<{ player: string }>) =>
  build.delete(roomSeats).where(eq(roomSeats.playerId, p.player)),
);

export const insertRace = statement(
  (p: Params<{ id: string; date: string; width: number; height: number; tiles: string; racers: number }>) =>
    build
      .insert(races)
      .values({ id: p.id, date: p.date, width: p.width, height: p.height, tiles: p.tiles, racers: p.racers })
      .onConflictDoNothing(),
);

/** `results` is JSON, as a hundred racers would need more parameters than a statement may have. */
export const insertResults = statement(
  (p: Params<{ id: string; startedAt: number; results: string }>) => sql`
    insert into ${raceResults} (race_id, player_id, rank, status, time_ms, started_at, moves)
    select ${p.id}, value ->> 'id', value ->> 'rank', value ->> 'status', value ->> 'timeMs', ${p.startedAt}, value ->> 'moves'
    from json_each(${p.results}) where ${isActive(sql`value ->> 'id'`)}
    on conflict do nothing`,
);

export const raceById = statement((p: Params<{ id: string }>) =>
  build.select().from(races).where(eq(races.id, p.id)),
);

export const resultsOfRace = statement(
  (p: Params<{ id: string }>) => sql<Omit<Race['results'][number], 'player'> & { id: string; name: string }>`
    select player_id as id, ${activeName(sql`player_id`)} as name, rank, status, length(moves) as moveCount,
      time_ms as timeMs, moves
    from ${raceResults} where race_id = ${p.id} and name is not null order by rank, player_id`,
);

/** Those before the race `after`, or the latest. The cursor names a race, so that it tells no time of day. */
export const racesOfPlayer = statement(
  (p: Params<{ player: string; after: string; limit: number }>) => sql<PastRace>`
    select id, date, width, height, racers, rank, status, length(moves) as moveCount, time_ms as timeMs
    from ${raceResults} cross join ${races} on id = race_id
    where player_id = ${p.player} and ${isActive(p.player)} and (started_at, race_id) < (coalesce((
      select started_at from ${raceResults} where race_id = ${p.after} and player_id = ${p.player}), ${Number.MAX_SAFE_INTEGER}), ${p.after})
    order by started_at desc, race_id desc limit ${p.limit}`,
);

export const deleteResults = statement((p: Params<{ player: string }>) =>
  build.delete(raceResults).where(eq(raceResults.playerId, p.player)),
);

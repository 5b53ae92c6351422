import type { SQL } from 'drizzle-orm';
import { desc, eq, gt, lt, sql } from 'drizzle-orm';
import { countIn, fieldOfItem, insertSelect, select, valueIn } from '../../platform/db/sql.ts';
import { build, type Params, statement } from '../../platform/db/statement.ts';
import { nameOf } from '../../players/identity/names.ts';
import { isActive } from '../../players/identity/queries.ts';
import { raceResults, races, roomSeats } from './tables.ts';

export const MAX_OPEN_ROOMS = 10;
/** A ban or a deletion calls this many of the player's rooms at most, since an invocation's calls are limited. */
const LATEST_ROOMS = 30;

type RoomPlayer = { code: string; player: string; now: number };

/** A failed creation leaves a row that nothing deletes. So only rows newer than `since` count towards the limit. */
export const insertCreator = statement((p: Params<RoomPlayer & { since: number }>) => {
  const open = countIn(
    roomSeats,
    eq(roomSeats.playerId, p.player),
    roomSeats.created,
    gt(roomSeats.joinedAt, p.since),
  );
  return seat(p, true, lt(open, MAX_OPEN_ROOMS));
});

export const insertSeat = statement((p: Params<RoomPlayer>) => seat(p, false, sql`true`));

function seat(p: Params<RoomPlayer>, created: boolean, when: SQL): SQL {
  return insertSelect(
    roomSeats,
    { code: p.code, playerId: p.player, created: Number(created), joinedAt: p.now },
    sql`where ${isActive(p.player)} and ${when} on conflict do nothing`,
  );
}

export const activeNames = statement((p: Params<{ ids: string }>) => {
  const id = sql<string>`asked.value`;
  return select({ id, name: nameOf(id) }, sql`from json_each(${p.ids}) asked where ${isActive(id)}`);
});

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
export const insertResults = statement((p: Params<{ id: string; startedAt: number; results: string }>) => {
  const [playerId, rank, status, timeMs, moves] = ['id', 'rank', 'status', 'timeMs', 'moves'].map(
    fieldOfItem,
  );
  return insertSelect(
    raceResults,
    { raceId: p.id, playerId, rank, status, timeMs, startedAt: p.startedAt, moves },
    sql`from json_each(${p.results}) where ${isActive(fieldOfItem('id'))} on conflict do nothing`,
  );
});

export const raceById = statement((p: Params<{ id: string }>) =>
  build.select().from(races).where(eq(races.id, p.id)),
);

const RESULT = {
  rank: raceResults.rank,
  status: raceResults.status,
  moveCount: sql<number>`length(${raceResults.moves})`,
  timeMs: raceResults.timeMs,
};

export const resultsOfRace = statement((p: Params<{ id: string }>) => {
  const { raceId, playerId, rank, moves } = raceResults;
  return select(
    { id: playerId, name: nameOf(playerId), ...RESULT, moves },
    sql`from ${raceResults} where ${raceId} = ${p.id} and ${isActive(playerId)} order by ${rank}, ${playerId}`,
  );
});

/** Those before the race `after`, or the latest. The cursor names a race, so that it tells no time of day. */
export const racesOfPlayer = statement((p: Params<{ player: string; after: string; limit: number }>) => {
  const { id, date, width, height, racers } = races;
  const { raceId, playerId, startedAt } = raceResults;
  const before = sql`coalesce(${valueIn(startedAt, eq(raceId, p.after), eq(playerId, p.player))}, ${Number.MAX_SAFE_INTEGER})`;
  return select(
    { id, date, width, height, racers, ...RESULT },
    sql`from ${raceResults} cross join ${races} on ${id} = ${raceId}
      where ${playerId} = ${p.player} and ${isActive(p.player)} and (${startedAt}, ${raceId}) < (${before}, ${p.after})
      order by ${startedAt} desc, ${raceId} desc limit ${p.limit}`,
  );
});

export const deleteResults = statement((p: Params<{ player: string }>) =>
  build.delete(raceResults).where(eq(raceResults.playerId, p.player)),
);

import { eq, sql } from 'drizzle-orm';
import type { Feature } from '../core/feature.ts';
import { booleanOf, exported, instantOf } from '../db/export.ts';
import { deleteResults, deleteSeatsOfPlayer } from './queries.ts';
import { expelFromRooms } from './rooms.ts';
import { routes } from './routes.ts';
import { raceResults, races, roomSeats } from './tables.ts';

export { racesOfPlayer } from './queries.ts';
export { RaceRoom } from './room.ts';

export const racesFeature: Feature = {
  routes,
  playerData: {
    exports: {
      races: exported(raceResults, (player) => eq(raceResults.playerId, player), {
        id: raceResults.raceId,
        board: sql`json((select json_object('width', width, 'height', height, 'tiles', json(tiles)) from ${races} where id = race_id))`,
        startedAt: instantOf(raceResults.startedAt),
        rank: raceResults.rank,
        status: raceResults.status,
        timeMs: raceResults.timeMs,
        moves: raceResults.moves,
      }),
      rooms: exported(roomSeats, (player) => eq(roomSeats.playerId, player), {
        code: sql`upper(${roomSeats.code})`,
        created: booleanOf(roomSeats.created),
        joinedAt: instantOf(roomSeats.joinedAt),
      }),
    },
    erase: (player) => [deleteResults({ player }), deleteSeatsOfPlayer({ player })],
    expel: expelFromRooms,
  },
};

import { eq, sql } from 'drizzle-orm';
import { booleanOf, exported, instantOf } from '../../platform/db/export.ts';
import type { Feature } from '../../platform/feature.ts';
import { merging } from './merge.ts';
import { deleteResults, deleteSeatsOfPlayer } from './queries.ts';
import { expelFromRooms } from './rooms.ts';
import { routes } from './routes.ts';
import { raceResults, races, roomSeats } from './tables.ts';

export const racesFeature: Feature = {
  routes,
  playerData: {
    exports: {
      races: exported({
        table: raceResults,
        mine: (player) => eq(raceResults.playerId, player),
        order: [raceResults.startedAt, raceResults.raceId],
        hasLongRows: true,
        fields: {
          id: raceResults.raceId,
          board: sql`json((
            select json_object('width', ${races.width}, 'height', ${races.height}, 'tiles', json(${races.tiles}))
            from ${races} where ${races.id} = ${raceResults.raceId}))`,
          startedAt: instantOf(raceResults.startedAt),
          rank: raceResults.rank,
          status: raceResults.status,
          timeMs: raceResults.timeMs,
          moves: raceResults.moves,
        },
      }),
      rooms: exported({
        table: roomSeats,
        mine: (player) => eq(roomSeats.playerId, player),
        order: [roomSeats.code],
        fields: {
          code: sql`upper(${roomSeats.code})`,
          created: booleanOf(roomSeats.created),
          joinedAt: instantOf(roomSeats.joinedAt),
        },
      }),
    },
    erase: (player) => [deleteResults({ player }), deleteSeatsOfPlayer({ player })],
    merge: merging,
    expel: expelFromRooms,
  },
};

import { eq } from 'drizzle-orm';
import type { Feature } from '../core/feature.ts';
import { booleanOf, exported, instantOf } from '../db/export.ts';
import { deleteLeftSolves, deleteSeats, disown, leagueSolvesOf } from './queries.ts';
import { adminRoutes, routes } from './routes.ts';
import { leagueSolves, leagues, members } from './tables.ts';

export {
  deleteLeftSolves,
  deleteSeat,
  enterPuzzle,
  isEntered,
  joinedLeagues,
  joinLeague,
  MAX_JOINED,
  type Seat,
  selectMembership,
  updateRemoved,
} from './queries.ts';
export { assertLeague, assertOwner, findLeague } from './rules.ts';
export { leagueSolves };

export const leaguesFeature: Feature = {
  routes,
  adminRoutes,
  playerData: {
    exports: {
      leaguesOwned: exported(leagues, (player) => eq(leagues.ownerId, player), {
        id: leagues.id,
        name: leagues.name,
        createdAt: instantOf(leagues.createdAt),
      }),
      leaguesJoined: exported(members, (player) => eq(members.playerId, player), {
        id: members.leagueId,
        removed: booleanOf(members.removed),
        joinedAt: instantOf(members.joinedAt),
      }),
      leagueSolves: exported(leagueSolves, leagueSolvesOf, {
        league: leagueSolves.leagueId,
        puzzleId: leagueSolves.puzzleId,
      }),
    },
    erase: (player) => [disown({ player }), deleteSeats({ player }), deleteLeftSolves({ player })],
  },
};

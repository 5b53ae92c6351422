import { eq } from 'drizzle-orm';
import { booleanOf, exported, instantOf } from '../../platform/db/export.ts';
import type { Feature } from '../../platform/feature.ts';
import { membershipRoutes } from './membership-routes.ts';
import { merging } from './merge.ts';
import { deleteMemberships, disown, leagueSolvesOf } from './queries.ts';
import { routes } from './routes.ts';
import { leagueSolves, leagues, members } from './tables.ts';

export const leaguesFeature: Feature = {
  routes: routes.mountAt('', membershipRoutes),
  playerData: {
    exports: {
      leaguesOwned: exported({
        table: leagues,
        mine: (player) => eq(leagues.ownerId, player),
        order: [leagues.id],
        fields: {
          id: leagues.id,
          name: leagues.name,
          createdAt: instantOf(leagues.createdAt),
        },
      }),
      leaguesJoined: exported({
        table: members,
        mine: (player) => eq(members.playerId, player),
        order: [members.leagueId],
        fields: {
          id: members.leagueId,
          removed: booleanOf(members.removed),
          joinedAt: instantOf(members.joinedAt),
        },
      }),
      leagueSolves: exported({
        table: leagueSolves,
        mine: leagueSolvesOf,
        order: [leagueSolves.puzzleId, leagueSolves.leagueId],
        fields: {
          league: leagueSolves.leagueId,
          puzzleId: leagueSolves.puzzleId,
        },
      }),
    },
    erase: (player) => [disown({ player }), deleteMemberships({ player })],
    merge: merging,
  },
};

import type { SQL } from 'drizzle-orm';
import { eq, gt, max, min, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import { countIn, updateOrReplace } from '../../platform/db/sql.ts';
import { build } from '../../platform/db/statement.ts';
import type { Merging } from '../../platform/feature.ts';
import { mergeStatements } from '../../players/identity/merge.ts';
import { MAX_JOINED, MAX_OWNED } from './queries.ts';
import { leagues, members } from './tables.ts';

export const merging: Merging = {
  obstacles: [
    {
      when: (from, into) => gt(countIn(leagues, sql`${leagues.ownerId} in (${from}, ${into})`), MAX_OWNED),
      reason: `Together these players own more than ${MAX_OWNED} leagues, which is the most that one may own. Keep them as two players.`,
    },
    {
      when: (from, into) => sql`(
        select count(*) from (
          select 1 from ${members} where ${members.playerId} in (${from}, ${into})
          group by ${members.leagueId} having not max(${members.removed}))
        ) > ${MAX_JOINED}`,
      reason: `Together these players are in more than ${MAX_JOINED} leagues. Leave some first.`,
    },
  ],
  // Memberships move at once, since the limits would not hold if the player could join a league in between.
  begin: mergeStatements(
    ({ from, into }) => build.update(leagues).set({ ownerId: into }).where(eq(leagues.ownerId, from)),
    // Someone who was removed cannot shake that off by merging.
    ({ from, into }) => {
      const either = alias(members, 'either');
      const ofBoth = (figure: SQL): SQL => sql`(
        select ${figure} from ${members} ${either}
        where ${either.playerId} in (${from}, ${into}) and ${either.leagueId} = ${members.leagueId})`;
      const moved = {
        playerId: into,
        removed: ofBoth(max(either.removed)),
        joinedAt: ofBoth(min(either.joinedAt)),
      };
      return updateOrReplace(members, moved, sql`${members.playerId} = ${from}`);
    },
  ),
};

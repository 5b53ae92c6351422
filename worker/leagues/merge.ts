import { sql } from 'drizzle-orm';
import type { Merging } from '../feature.ts';
import { mergeStatements } from '../players/index.ts';
import { leagueSolvesOf, MAX_JOINED, MAX_OWNED } from './queries.ts';
import { leagueSolves, leagues, members } from './tables.ts';

export const merging: Merging = {
  obstacles: [
    {
      when: (from, into) =>
        sql`(select count(*) from ${leagues} where owner_id in (${from}, ${into})) > ${MAX_OWNED}`,
      reason: `Together these players own more than ${MAX_OWNED} leagues, which is the most that one may own. Keep them as two players.`,
    },
    {
      when: (from, into) => sql`(
        select count(*) from (
          select 1 from ${members} where player_id in (${from}, ${into}) group by league_id having not max(removed))
        ) > ${MAX_JOINED}`,
      reason: `Together these players are in more than ${MAX_JOINED} leagues. Leave some first.`,
    },
  ],
  // Everything moves at once, since the limits would not hold if the player could join a league in between.
  begin: mergeStatements(
    ({ from, into }) => sql`update ${leagues} set owner_id = ${into} where owner_id = ${from}`,
    // Someone who was removed cannot shake that off by merging.
    ({ from, into }) => sql`
      update or replace ${members} as moved set player_id = ${into}, (removed, joined_at) = (
        select max(removed), min(joined_at) from ${members}
        where player_id in (${from}, ${into}) and league_id = moved.league_id)
      where player_id = ${from}`,
    ({ from, into }) =>
      sql`update or replace ${leagueSolves} set player_id = ${into} where ${leagueSolvesOf(from)}`,
  ),
};

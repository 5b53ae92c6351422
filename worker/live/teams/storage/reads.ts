import { eq, lt, not, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { GAME_TYPES } from '../../../../shared/contract/games.ts';
import { ratingOf } from '../../../leaderboard/rating/record.ts';
import { resultsOf } from '../../../leaderboard/scores/results.ts';
import { countIn, select, valueIn } from '../../../platform/db/sql.ts';
import { asLimit, build, type Params, statement } from '../../../platform/db/statement.ts';
import { activeName, nameOf } from '../../../players/identity/names.ts';
import { editionOf, isActive } from '../../../players/identity/queries.ts';
import { MAIN } from '../../../puzzles/editions/lookup.ts';
import type { MessageRow } from '../rules/draft.ts';
import { games, messages, seats, turns } from '../tables.ts';
import { URGENCY } from './stored.ts';

/** The fields of a `GameRow`. */
const GAME = {
  id: games.id,
  version: games.version,
  stamps: games.stamps,
  listedAt: games.listedAt,
  dueAt: games.dueAt,
  state: games.state,
  seats: sql<string>`(
    select json_group_array(json_array(${seats.playerId}, ${activeName(seats.playerId)}, ${seats.seenAt}, json(${seats.state})))
    from ${seats} where ${seats.gameId} = ${games.id})`,
  offerComment: valueIn(
    messages.text,
    isInChannel(games.id, 'offer'),
    eq(messages.number, sql`${games.state} ->> '$.offer.comment'`),
    isActive(messages.playerId),
  ),
};

function isInChannel(game: SQLWrapper, channel: MessageRow['channel']): SQL {
  return sql`${messages.gameId} = ${game} and ${messages.channel} = ${channel}`;
}

export const gameById = statement((p: Params<{ id: string }>) =>
  select(GAME, sql`from ${games} where ${games.id} = ${p.id}`),
);

/** Newest first. Each type is a range of its own in the index. */
export const gamesListed = statement(
  (p: Params<{ list: string; type: string | null; listedAt: number; id: string; limit: number }>) => {
    const newest = sql`order by listedAt desc, id desc limit ${p.limit}`;
    const ranges = GAME_TYPES.map(
      (type) => sql`select * from (
        select ${games.id} as id, ${games.listedAt} as listedAt from ${games}
        where ${games.list} = ${p.list} and ${games.type} = ${type} and coalesce(${p.type}, ${type}) = ${type}
          and (${games.listedAt}, ${games.id}) < (${p.listedAt}, ${p.id}) ${newest})`,
    );
    return select(
      GAME,
      sql`from (${sql.join(ranges, sql` union all `)} ${newest}) page cross join ${games} on ${games.id} = page.id
        order by page.listedAt desc, page.id desc`,
    );
  },
);

export const gamesOfPlayer = statement(
  (p: Params<{ player: string; urgency: number; listedAt: number; id: string; limit: number }>) => {
    const { playerId, gameId, urgency, listedAt } = seats;
    return select(
      { ...GAME, urgency, seatedAt: listedAt },
      sql`from ${seats} cross join ${games} on ${games.id} = ${gameId}
        where ${playerId} = ${p.player} and ${urgency} > ${URGENCY.former}
          and (${urgency}, ${listedAt}, ${gameId}) < (${p.urgency}, ${p.listedAt}, ${p.id})
        order by ${urgency} desc, ${listedAt} desc, ${gameId} desc limit ${p.limit}`,
    );
  },
);

/** Whether a seat is the player's, in a game that is not over. */
export function isOpenSeatOf(player: SQLWrapper): SQL {
  return sql`${seats.playerId} = ${player} and ${seats.urgency} > ${URGENCY.finished}`;
}

export const IS_INVITED: SQL = eq(seats.urgency, URGENCY.invited);

export const openGamesOf = statement((p: Params<{ player: string }>) =>
  build.select({ id: seats.gameId, urgency: seats.urgency }).from(seats).where(isOpenSeatOf(p.player)),
);

export const gamesDue = statement((p: Params<{ before: number; limit: number }>) =>
  build
    .select({ id: games.id })
    .from(games)
    .where(lt(games.dueAt, p.before))
    .orderBy(games.dueAt)
    .limit(asLimit(p.limit)),
);

/** Newest first. */
export const latestTurns = statement((p: Params<{ id: string; limit: number }>) => {
  const { gameId, number, team, playerId, moves, playedAt } = turns;
  const comment = valueIn(messages.text, isInChannel(gameId, 'turn'), eq(messages.number, number));
  return select(
    { number, team, playerId, name: activeName(playerId), moves, playedAt, comment },
    sql`from ${turns} where ${gameId} = ${p.id} order by ${number} desc limit ${p.limit}`,
  );
});

/** Oldest first, and as many from each channel, so that one team's chat cannot crowd out the other's. */
export const latestMessages = statement((p: Params<{ id: string; limit: number }>) => {
  const { id, channel, number, playerId, sentAt, text } = messages;
  const channels = (['everyone', 'team1', 'team2'] as const).map(
    (name) => sql`select * from (
      select ${channel} as name, ${number} as place from ${messages} where ${isInChannel(p.id, name)}
      order by ${number} desc limit ${p.limit})`,
  );
  return select(
    { id, channel, number, playerId, name: activeName(playerId), sentAt, text },
    sql`from (${sql.join(channels, sql` union all `)}) latest
      cross join ${messages} on ${messages.gameId} = ${p.id} and ${channel} = latest.name and ${number} = place
      order by place`,
  );
});

/** Solved puzzles are counted as far as `enough`. Gives no row for a player who is banned, deleted or vouched for. */
export const candidateById = statement((p: Params<{ id: string; enough: number }>) =>
  select(
    {
      id: p.id,
      name: nameOf(p.id),
      rating: ratingOf(p.id, sql`${MAIN}`, 1),
      solved: sql<number>`(select count(*) from (select 1 from ${resultsOf(p.id)} limit ${p.enough}))`,
      games: countIn(seats, isOpenSeatOf(p.id), not(IS_INVITED)),
      invitations: countIn(seats, isOpenSeatOf(p.id), IS_INVITED),
    },
    sql`where ${isActive(p.id)} and ${editionOf(p.id)} is null`,
  ),
);

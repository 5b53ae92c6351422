import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { GAME_TYPES } from '../../../shared/contract/games.ts';
import { type Params, statement } from '../../db/statement.ts';
import { activeName, editionOf } from '../../players/index.ts';
import { resultsOf } from '../../scores/index.ts';
import type { Candidate } from '../rules/seats.ts';
import type { Contents } from '../rules/view.ts';
import { games, messages, seats, turns } from '../tables.ts';
import { type GameRow, URGENCY } from './stored.ts';

const RATED_SOLVES = 20;

/** The columns of a `GameRow`, for a game `g`. */
const GAME = sql`
  g.id, g.version, g.stamps, g.listed_at as listedAt, g.due_at as dueAt, g.state, (
    select json_group_array(json_array(s.player_id, ${activeName(sql`s.player_id`)}, s.seen_at, json(s.state)))
    from ${seats} s where s.game_id = g.id) as seats, (
    select text from ${messages} m
    where m.game_id = g.id and channel = 'offer' and number = g.state ->> '$.offer.comment'
      and ${activeName(sql`m.player_id`)} is not null) as offerComment`;

export const gameById = statement(
  (p: Params<{ id: string }>) => sql<GameRow>`select ${GAME} from ${games} g where id = ${p.id}`,
);

/** Newest first. Each type is a range of its own in the index. */
export const gamesListed = statement(
  (p: Params<{ list: string; type: string | null; listedAt: number; id: string; limit: number }>) => {
    const newest = sql`order by listed_at desc, id desc limit ${p.limit}`;
    const ranges = GAME_TYPES.map(
      (type) => sql`select * from (
        select id, listed_at from ${games}
        where list = ${p.list} and type = ${type} and coalesce(${p.type}, ${type}) = ${type}
          and (listed_at, id) < (${p.listedAt}, ${p.id}) ${newest})`,
    );
    return sql<GameRow>`
      select ${GAME} from (${sql.join(ranges, sql` union all `)} ${newest}) page cross join ${games} g on g.id = page.id
      order by page.listed_at desc, page.id desc`;
  },
);

export const gamesOfPlayer = statement(
  (p: Params<{ player: string; urgency: number; listedAt: number; id: string; limit: number }>) =>
    sql<GameRow & { urgency: number; seatedAt: number }>`
      select ${GAME}, mine.urgency, mine.listed_at as seatedAt
      from ${seats} mine cross join ${games} g on g.id = mine.game_id
      where mine.player_id = ${p.player} and mine.urgency > ${URGENCY.former}
        and (mine.urgency, mine.listed_at, mine.game_id) < (${p.urgency}, ${p.listedAt}, ${p.id})
      order by mine.urgency desc, mine.listed_at desc, mine.game_id desc limit ${p.limit}`,
);

/** The seats of a player in games that are not over. */
export function openSeats(player: SQLWrapper): SQL {
  return sql`${seats} where player_id = ${player} and urgency > ${URGENCY.finished}`;
}

export const openGamesOf = statement(
  (p: Params<{ player: string }>) =>
    sql<{ id: string; urgency: number }>`select game_id as id, urgency from ${openSeats(p.player)}`,
);

export const gamesDue = statement(
  (p: Params<{ before: number; limit: number }>) =>
    sql<{ id: string }>`select id from ${games} where due_at < ${p.before} order by due_at limit ${p.limit}`,
);

/** Newest first. */
export const latestTurns = statement(
  (p: Params<{ id: string; limit: number }>) => sql<Contents['turns'][number]>`
    select t.number, team, t.player_id as playerId, ${activeName(sql`t.player_id`)} as name, moves,
      played_at as playedAt, m.text as comment
    from ${turns} t left join ${messages} m on m.game_id = t.game_id and channel = 'turn' and m.number = t.number
    where t.game_id = ${p.id} order by t.number desc limit ${p.limit}`,
);

/** Oldest first, and as many from each channel, so that one team's chat cannot crowd out the other's. */
export const latestMessages = statement((p: Params<{ id: string; limit: number }>) => {
  const channels = ['everyone', 'team1', 'team2'].map(
    (channel) => sql`select * from (
      select * from ${messages} where game_id = ${p.id} and channel = ${channel} order by number desc limit ${p.limit})`,
  );
  return sql<Contents['messages'][number]>`
    select id, channel, number, player_id as playerId, ${activeName(sql`m.player_id`)} as name, sent_at as sentAt, text
    from (${sql.join(channels, sql` union all `)}) m order by number`;
});

/** Solved puzzles are counted as far as `enough`. Gives no row for a player who is banned, deleted or vouched for. */
export const candidateById = statement((p: Params<{ id: string; enough: number }>) => {
  return sql<Candidate>`
    with latest as materialized (
      select points from ${resultsOf(p.id)} order by date desc, puzzle_id desc limit max(${RATED_SOLVES}, ${p.enough}))
    select ${p.id} as id, name,
      (select round(avg(points)) from (select points from latest limit ${RATED_SOLVES})) as rating,
      (select min(count(*), ${p.enough}) from latest) as solved,
      (select count(*) from ${openSeats(p.id)} and urgency <> ${URGENCY.invited}) as games,
      (select count(*) from ${openSeats(p.id)} and urgency = ${URGENCY.invited}) as invitations
    from (select ${activeName(p.id)} as name) where name is not null and ${editionOf(p.id)} is null`;
});

// A draft as one batch. Each statement holds only at the version that the draft was made from, and the last
// one moves the version on. So of two changes from one version one is stored, and a retry stores nothing more.
import { type SQL, sql } from 'drizzle-orm';
import { randomId } from '../../core/codes.ts';
import type { Runtime } from '../../core/runtime.ts';
import { type Params, type Query, statement } from '../../db/statement.ts';
import { isActive } from '../../players/index.ts';
import type { Draft } from '../rules/draft.ts';
import { games, messages, notices, seats, turns } from '../tables.ts';
import { dueAt, type GameRow, listOf, makeSeats, makeState, parseGame } from './stored.ts';

/** A game keeps the stamps of this many changes. A retry comes within a second, before its stamp is pushed out. */
const STAMPS_KEPT = 320;
export const NOTICES_KEPT = 50;

/** Version 0 is a game that is not stored yet. */
type At = { id: string; version: number };
/** A JSON array, as a statement has too few parameters for a row each. */
type Items = At & { items: string; now: number };

function isAt(p: Params<At>): SQL {
  return sql`coalesce((select version from ${games} where id = ${p.id}), 0) = ${p.version}`;
}

const field = (name: string): SQL => sql`value ->> ${name}`;

/** Leaves out a player who was banned or deleted since the game was read. */
function ofActivePlayers(p: Params<Items>): SQL {
  return sql`json_each(${p.items}) where ${isAt(p)} and ${isActive(field('playerId'))}`;
}

const putSeats = statement(
  (p: Params<Items & { listedAt: number }>) => sql`
    insert into ${seats} (game_id, player_id, urgency, listed_at, seen_at, state)
    select ${p.id}, ${field('playerId')}, ${field('urgency')}, ${p.listedAt}, ${field('seenAt')}, value -> 'state'
    from json_each(${p.items}) where ${isAt(p)} and (${isActive(field('playerId'))}
      or exists (select 1 from ${seats} where game_id = ${p.id} and player_id = ${field('playerId')}))
    on conflict do update set urgency = excluded.urgency, listed_at = excluded.listed_at, state = excluded.state,
      seen_at = nullif(max(coalesce(seen_at, 0), coalesce(excluded.seen_at, 0)), 0)`,
);

const dropSeats = statement(
  (p: Params<Items>) => sql`
    delete from ${seats}
    where game_id = ${p.id} and player_id in (select value from json_each(${p.items})) and ${isAt(p)}`,
);

const addTurns = statement(
  (p: Params<Items>) => sql`
    insert into ${turns} (game_id, number, team, player_id, moves, played_at)
    select ${p.id}, ${field('number')}, ${field('team')}, iif(${isActive(field('playerId'))}, ${field('playerId')}, null),
      ${field('moves')}, ${field('playedAt')}
    from json_each(${p.items}) where ${isAt(p)}`,
);

const addMessages = statement(
  (p: Params<Items>) => sql`
    insert into ${messages} (game_id, channel, number, id, player_id, sent_at, text)
    select ${p.id}, ${field('channel')}, ${field('number')}, ${field('id')}, ${field('playerId')}, ${field('sentAt')}, ${field('text')}
    from ${ofActivePlayers(p)}`,
);

const addNotices = statement(
  (p: Params<Items>) => sql`
    insert into ${notices} (player_id, game_id, kind, by_player_id, read, created_at)
    select ${field('playerId')}, ${p.id}, ${field('kind')}, iif(${isActive(field('byPlayerId'))}, ${field('byPlayerId')}, ''), 0, ${p.now}
    from ${ofActivePlayers(p)}
    on conflict do update set read = 0, created_at = excluded.created_at`,
);

const trimNotices = statement(
  (p: Params<Items>) => sql`
    delete from ${notices} where (player_id, game_id, kind, by_player_id) in (
      select player_id, game_id, kind, by_player_id from (
        select *, row_number() over (partition by player_id order by created_at desc) as age
        from ${notices} where player_id in (select ${field('playerId')} from json_each(${p.items})))
      where age > ${NOTICES_KEPT})`,
);

const dropMessages = statement(
  (p: Params<At>) => sql`delete from ${messages} where game_id = ${p.id} and ${isAt(p)}`,
);

const dropGame = statement(
  (p: Params<At>) => sql`delete from ${games} where id = ${p.id} and version = ${p.version}`,
);

type Stored = At & {
  stamp: string;
  type: string;
  list: string;
  listedAt: number;
  dueAt: number | null;
  state: string;
};

const putGame = statement(
  (p: Params<Stored>) => sql`
    insert into ${games} (id, version, stamps, type, list, listed_at, due_at, state)
    select ${p.id}, ${p.version} + 1, ${p.stamp}, ${p.type}, ${p.list}, ${p.listedAt}, ${p.dueAt}, ${p.state} where ${isAt(p)}
    on conflict do update set version = excluded.version, stamps = substr(excluded.stamps || stamps, 1, ${STAMPS_KEPT}),
      list = excluded.list, listed_at = excluded.listed_at, due_at = excluded.due_at, state = excluded.state`,
);

/** The queries that store a draft of the game `basis` under `stamp`. None if it changes nothing. */
export function storeDraft(
  runtime: Runtime,
  basis: GameRow | undefined,
  draft: Draft,
  stamp: string,
): Query[] {
  const { game, now, deleted } = draft;
  const old = basis && parseGame(basis);
  const at = { id: game.id, version: basis?.version ?? 0 };
  const list = listOf(game);
  const listedAt = basis && old && listOf(old) === list ? basis.listedAt : now;
  const state = makeState(game);
  const each = (items: unknown[], ...steps: ((args: Items & { listedAt: number }) => Query)[]): Query[] =>
    items.length > 0 ? steps.map((step) => step({ ...at, now, listedAt, items: JSON.stringify(items) })) : [];

  const before = old ? makeSeats(old) : new Map<string, string>();
  const after = deleted ? new Map<string, string>() : makeSeats(game);
  const changed = [...after].filter(([id, seat]) => before.get(id) !== seat);
  const parts = [
    ...each(
      changed.map(([, seat]) => JSON.parse(seat)),
      putSeats,
    ),
    ...each(
      [...before.keys()].filter((id) => !after.has(id)),
      dropSeats,
    ),
    ...each(draft.turns, addTurns),
    ...each(
      draft.messages.map((message) => ({ ...message, id: randomId(runtime) })),
      addMessages,
    ),
    ...each(draft.notices, addNotices, trimNotices),
  ];
  if (deleted) return [...parts, dropMessages(at), dropGame(at)];
  return parts.length === 0 && state === basis?.state && dueAt(game) === basis.dueAt
    ? []
    : [
        ...parts,
        putGame({ ...at, stamp, type: game.settings.type, list, listedAt, dueAt: dueAt(game), state }),
      ];
}

export const markSeen = statement(
  (p: Params<{ id: string; player: string; now: number }>) =>
    sql`update ${seats} set seen_at = ${p.now} where game_id = ${p.id} and player_id = ${p.player}`,
);

/** Leaves whoever is to move a whole turn after `at`. */
export const postponeDeadline = statement((p: Params<{ id: string; at: number }>) => {
  const deadline = sql`cast(${p.at} + 1000 * (state ->> '$.settings.turnSeconds') as integer)`;
  return sql`
    update ${games} set version = version + 1, due_at = ${p.at}, state = json_set(state, '$.deadline', ${deadline})
    where id = ${p.id} and list = 'running'`;
});

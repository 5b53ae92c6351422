import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import type { Refusal } from '../core/refusal.ts';
import { type Params, type Query, statement } from '../db/statement.ts';
import {
  editionOf,
  insertVouched,
  mergeStatements,
  OPERATOR,
  type PlayerRow,
  type SignedIn,
  statusOf,
  type Vouched,
  vouchedRowOf,
} from '../players/index.ts';
import { bans } from './tables.ts';

export type InEdition = { player: string; edition: string };

export function isBannedFrom(player: SQLWrapper, edition: SQLWrapper): SQL {
  return sql`exists (select 1 from ${bans} ban where ban.player_id = ${player} and ban.edition = ${edition})`;
}

/** A player's status as one edition, or the main puzzles, see it. */
export function statusIn(player: SQLWrapper, edition: SQLWrapper): SQL {
  return sql`iif(${isBannedFrom(player, edition)}, 'banned', ${statusOf(player)})`;
}

export function isActiveIn(player: SQLWrapper, edition: SQLWrapper): SQL {
  return sql`(${statusIn(player, edition)} is 'active')`;
}

export const selectStatusIn = statement(
  (p: Params<InEdition>) =>
    sql<{ status: PlayerRow['status'] | null }>`select ${statusIn(p.player, p.edition)} as status`,
);

export const insertBan = statement(
  (p: Params<InEdition>) => sql`
    insert into ${bans} (player_id, edition) select ${p.player}, ${p.edition}
    where ${statusOf(p.player)} in ('active', 'banned') on conflict do nothing`,
);

function isBannedByOperator(player: SQLWrapper): SQL {
  return sql`(${statusOf(player)} is 'banned'
    or exists (select 1 from ${bans} ban where ban.player_id = ${player} and ban.authority = ${OPERATOR}))`;
}

export const selectOperatorsBan = statement(
  (p: Params<{ player: string }>) => sql`select 1 where ${isBannedByOperator(p.player)}`,
);

/** An editor's unban. It does nothing while the operator's ban holds. */
export const deleteBan = statement(
  (p: Params<InEdition>) => sql`
    delete from ${bans} where player_id = ${p.player} and edition = ${p.edition} and not ${isBannedByOperator(p.player)}`,
);

export const deleteOperatorsBan = statement(
  (p: Params<{ player: string }>) =>
    sql`delete from ${bans} where player_id = ${p.player} and authority = ${OPERATOR} returning edition`,
);

const insertNewcomer = statement((p: Params<Vouched>) =>
  insertVouched(p, sql`not ${isBannedFrom(p.id, p.edition)}`),
);

/**
 * Goes first in the batch of any write that can be a reader's first, and creates their player. A request that
 * is refused must store nothing, so a ban stops it, and so does `refusal`: what a player with no past would get.
 */
export function enrol(caller: SignedIn, refusal?: Refusal): Query[] {
  if (!caller.news?.isNewcomer) return [];
  if (refusal) throw refusal;
  return [insertNewcomer(vouchedRowOf(caller))];
}

export const bannedAfter = statement(
  (p: Params<{ edition: string; after: string; limit: number }>) => sql<{ id: string }>`
    select player_id as id from ${bans} where edition = ${p.edition} and player_id > ${p.after}
    order by player_id limit ${p.limit}`,
);

/** A vouched player's ban outlives them, since their next token brings them back under the same id. */
export const deleteBans = statement(
  (p: Params<{ player: string }>) => sql`
    delete from ${bans} where player_id = ${p.player}
      and ${statusOf(p.player)} is not null and ${editionOf(p.player)} is null`,
);

/** Before a vouched player's row goes, the operator's ban is stored with their edition's, where it lasts. */
export const keepOperatorsBan = statement(
  (p: Params<{ player: string }>) => sql`
    insert into ${bans} (player_id, edition, authority) select ${p.player}, ${editionOf(p.player)}, ${OPERATOR}
    where ${statusOf(p.player)} = 'banned' and ${editionOf(p.player)} is not null
    on conflict do update set authority = excluded.authority`,
);

/** Nobody shakes a ban off by merging. */
export const moveBans = mergeStatements(
  ({ from, into }) => sql`update or replace ${bans} set player_id = ${into} where player_id = ${from}`,
);

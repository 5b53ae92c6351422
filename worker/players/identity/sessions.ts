// A session is one token, on one device or site.

import { and, desc, eq, inArray, ne, not, or, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import { digest, randomCode } from '../../platform/codes.ts';
import { insertSelect, valueIn } from '../../platform/db/sql.ts';
import { build, type Params, type Query, statement } from '../../platform/db/statement.ts';
import type { Runtime } from '../../platform/runtime.ts';
import { IS_PRESENT, type PlayerRow, profile } from './queries.ts';
import { players, sessions } from './tables.ts';

/** 200 bits. */
const TOKEN_LENGTH = 40;
/** Signing in on more devices than this signs the oldest out. Every embedding site counts as one. */
export const MAX_SESSIONS = 100;
/** A session's id is the end of its hash. */
const ID_LENGTH = 16;

/** Where a session was made, for the player's list of them. */
export type Place = { site: string | null; device: string | null };

/** The row of a session that is about to be stored. */
export type NewSession = Place & { tokenHash: string; playOnly: number; now: number };

/** A player, and the token that identified them. A host token is stored nowhere, so its hash is empty. */
export type SignedIn = PlayerRow & {
  tokenHash: string;
  playOnly: boolean;
  /** What a host token says that is not stored yet. */
  news?: { isNewcomer: boolean; ref: string | null };
};

export function idOfSession({ tokenHash }: { tokenHash: string }): string {
  return tokenHash.slice(-ID_LENGTH);
}

export async function newSession(
  runtime: Runtime,
  place: Place,
  playOnly: boolean = false,
): Promise<{ token: string; session: NewSession }> {
  const token = `sb_${randomCode(runtime, TOKEN_LENGTH)}`;
  const tokenHash = await digest(token);
  return { token, session: { ...place, tokenHash, playOnly: Number(playOnly), now: runtime.now() } };
}

export const playerByToken = statement((p: Params<{ tokenHash: string }>) =>
  build
    .select({ ...profile, tokenHash: sessions.tokenHash, playOnly: sessions.playOnly })
    .from(sessions)
    .innerJoin(players, eq(players.id, sessions.playerId))
    .where(eq(sessions.tokenHash, p.tokenHash)),
);

const own = alias(sessions, 'own');

/**
 * The player of a token that has full powers, or null. A write that gives or takes access goes by this,
 * since the token may have lost its powers after its request was let in.
 */
export function ownerOfToken(tokenHash: SQLWrapper): SQL {
  return valueIn(own.playerId, eq(own.tokenHash, tokenHash), not(own.playOnly));
}

export function makerOfToken(tokenHash: SQLWrapper): SQL {
  return valueIn(own.madeBy, eq(own.tokenHash, tokenHash));
}

function isAnotherOf(player: SQL, tokenHash: SQL): SQL {
  return sql`${sessions.playerId} = ${player} and ${sessions.tokenHash} <> ${tokenHash}`;
}

const trimSessions = statement((p: Params<{ tokenHash: string }>) =>
  deleteSessionsIn(sql`(
    select ${sessions.tokenHash} from ${sessions}
    where ${isAnotherOf(valueIn(own.playerId, eq(own.tokenHash, p.tokenHash)), p.tokenHash)}
    order by ${sessions.createdAt} desc limit -1 offset ${MAX_SESSIONS - 1})`),
);

/** Makes the queries, for one batch, that store a session of the player whom `player` selects, if it selects one. */
export function signingIn<Args extends { [Name in keyof Args]: string | number | null }>(
  source: (params: Params<Args & NewSession>) => { player: SQL; madeBy?: SQL },
): (args: Args & NewSession) => Query[] {
  const insert = statement((p: Params<Args & NewSession>) => {
    const { player, madeBy = sql`null` } = source(p);
    const { tokenHash, now: createdAt, site, device, playOnly } = p;
    return insertSelect(
      sessions,
      { tokenHash, playerId: players.id, createdAt, site, device, playOnly, madeBy },
      sql`from ${players} where ${players.id} = ${player} and ${IS_PRESENT} on conflict do nothing`,
    );
  });
  return (args) => [insert(args), trimSessions(args)];
}

/** Takes all powers but play from the tokens of `player`, except `keep`. */
export function limitTokens(player: SQL, keep: SQL): SQLWrapper {
  return build
    .update(sessions)
    .set({ playOnly: true })
    .where(and(isAnotherOf(player, keep), not(sessions.playOnly)));
}

export const sessionsOf = statement((p: Params<{ id: string }>) =>
  build.select().from(sessions).where(eq(sessions.playerId, p.id)).orderBy(desc(sessions.createdAt)),
);

/** Selects the session that has the id `id`, and all that descend from it. It stops at `caller`, who must own it. */
export function lineOfSession(id: SQL, caller: SQL): SQL {
  const { tokenHash, madeBy } = sessions;
  const isOthers = isAnotherOf(ownerOfToken(caller), caller);
  return sql`(
    with recursive line (token) as (
      select ${tokenHash} from ${sessions} where ${isOthers} and substr(${tokenHash}, ${-ID_LENGTH}) = ${id}
      union select ${tokenHash} from line cross join ${sessions} where ${isOthers} and ${madeBy} = line.token)
    select token from line)`;
}

export function deleteSessionsIn(hashes: SQL): SQLWrapper {
  return build.delete(sessions).where(inArray(sessions.tokenHash, hashes));
}

export function deleteOtherSessions(caller: SQL): SQLWrapper {
  return build.delete(sessions).where(isAnotherOf(ownerOfToken(caller), caller));
}

/** A device that has taken a new token passes its sites on to that, the player's newest full one. */
export const passOnSites = statement((p: Params<{ id: string; tokenHash: string }>) => {
  const newest = build
    .select({ tokenHash: own.tokenHash })
    .from(own)
    .where(and(eq(own.playerId, p.id), ne(own.tokenHash, p.tokenHash), not(own.playOnly)))
    .orderBy(desc(own.createdAt))
    .limit(1);
  return build
    .update(sessions)
    .set({ madeBy: sql`${newest}` })
    .where(and(eq(sessions.playerId, p.id), eq(sessions.madeBy, p.tokenHash), sessions.playOnly));
});

/** It ends the sites that it approved too. A device that it linked stays, as that may be the player's new phone. */
export const deleteOwnSession = statement((p: Params<{ id: string; tokenHash: string }>) => {
  const isItsSite = and(eq(sessions.madeBy, p.tokenHash), sessions.playOnly);
  return build
    .delete(sessions)
    .where(and(eq(sessions.playerId, p.id), or(eq(sessions.tokenHash, p.tokenHash), isItsSite)));
});

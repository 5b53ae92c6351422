// A session is one token, on one device or site.
import { desc, eq, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { digest, randomCode } from '../core/codes.ts';
import type { Runtime } from '../core/runtime.ts';
import { build, type Params, type Query, statement } from '../db/statement.ts';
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

/**
 * The player of a token that has full powers, or null. A write that gives or takes access goes by this,
 * since the token may have lost its powers after its request was let in.
 */
export function ownerOfToken(tokenHash: SQLWrapper): SQL {
  return sql`(select player_id from ${sessions} own where own.hash = ${tokenHash} and not own.play_only)`;
}

export function makerOfToken(tokenHash: SQLWrapper): SQL {
  return sql`(select own.made_by from ${sessions} own where own.hash = ${tokenHash})`;
}

const trimSessions = statement(
  (p: Params<{ tokenHash: string }>) => sql`
    delete from ${sessions} where hash in (
      select hash from ${sessions}
      where player_id = (select player_id from ${sessions} where hash = ${p.tokenHash}) and hash <> ${p.tokenHash}
      order by created_at desc limit -1 offset ${MAX_SESSIONS - 1})`,
);

/** Makes the queries, for one batch, that store a session of the player whom `player` selects, if it selects one. */
export function signingIn<Args extends { [Name in keyof Args]: string | number | null }>(
  source: (params: Params<Args & NewSession>) => { player: SQL; madeBy?: SQL },
): (args: Args & NewSession) => Query[] {
  const insert = statement((p: Params<Args & NewSession>) => {
    const { player, madeBy = sql`null` } = source(p);
    return sql`
      insert into ${sessions} (hash, player_id, created_at, site, device, play_only, made_by)
      select ${p.tokenHash}, id, ${p.now}, ${p.site}, ${p.device}, ${p.playOnly}, ${madeBy} from ${players}
      where id = ${player} and ${IS_PRESENT}
      on conflict do nothing`;
  });
  return (args) => [insert(args), trimSessions(args)];
}

/** Takes all powers but play from the tokens of `player`, except `keep`. */
export function limitTokens(player: SQL, keep: SQL): SQL {
  return sql`update ${sessions} set play_only = 1 where player_id = ${player} and hash <> ${keep} and not play_only`;
}

export const sessionsOf = statement((p: Params<{ id: string }>) =>
  build.select().from(sessions).where(eq(sessions.playerId, p.id)).orderBy(desc(sessions.createdAt)),
);

/** Selects the session that has the id `id`, and all that descend from it. It stops at `caller`, who must own it. */
export function lineOfSession(id: SQL, caller: SQL): SQL {
  const isOthers = sql`player_id = ${ownerOfToken(caller)} and s.hash <> ${caller}`;
  return sql`(
    with recursive line (hash) as (
      select s.hash from ${sessions} s where ${isOthers} and substr(s.hash, ${-ID_LENGTH}) = ${id}
      union select s.hash from line cross join ${sessions} s where ${isOthers} and s.made_by = line.hash)
    select hash from line)`;
}

export function deleteSessionsIn(hashes: SQL): SQL {
  return sql`delete from ${sessions} where hash in ${hashes}`;
}

export function deleteOtherSessions(caller: SQL): SQL {
  return sql`delete from ${sessions} where player_id = ${ownerOfToken(caller)} and hash <> ${caller}`;
}

/** With the sites that it approved. A device that it linked stays, as that may be the player's new phone. */
export const deleteOwnSession = statement(
  (p: Params<{ id: string; tokenHash: string }>) => sql`
    delete from ${sessions}
    where player_id = ${p.id} and (hash = ${p.tokenHash} or (made_by = ${p.tokenHash} and play_only))`,
);

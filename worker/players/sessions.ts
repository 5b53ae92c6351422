// A session is one token. One that can only play is stored under a prefix, so the Worker of 1.0.0 cannot find it.
import { and, desc, eq, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { digest, randomCode } from '../core/codes.ts';
import type { Runtime } from '../core/runtime.ts';
import { build, type Params, type Query, statement } from '../db/statement.ts';
import { IS_PRESENT, type PlayerRow, profile } from './queries.ts';
import { players, sessions } from './tables.ts';

const PLAY_ONLY = 'play:';
/** Stands for a host token, which can only play and is stored nowhere. */
export const HOST_TOKEN = `${PLAY_ONLY}host`;
/** 200 bits. */
const TOKEN_LENGTH = 40;
/** Signing in on more devices than this signs the oldest out. Every embedding site counts as one. */
export const MAX_SESSIONS = 100;
/** A session's id is the end of its hash, which the prefix leaves as it is. */
const ID_LENGTH = 16;

/** Where a session was made, for the player's list of them. */
export type Place = { site: string | null; device: string | null };

/** The row of a session that is about to be stored. */
export type NewSession = Place & { tokenHash: string; now: number };

/** A player, and the key under which the token that identified them is stored. */
export type SignedIn = PlayerRow & { tokenHash: string };

export function isPlayOnly({ tokenHash }: { tokenHash: string }): boolean {
  return tokenHash.startsWith(PLAY_ONLY);
}

export function idOfSession({ tokenHash }: { tokenHash: string }): string {
  return tokenHash.slice(-ID_LENGTH);
}

export async function newSession(
  runtime: Runtime,
  place: Place,
  playOnly: boolean = false,
): Promise<{ token: string; session: NewSession }> {
  const token = `sb_${randomCode(runtime, TOKEN_LENGTH)}`;
  const tokenHash = `${playOnly ? PLAY_ONLY : ''}${await digest(token)}`;
  return { token, session: { ...place, tokenHash, now: runtime.now() } };
}

/** `tokenHash` is the token's plain hash, or the key that it is stored under. */
export const playerByToken = statement((p: Params<{ tokenHash: string }>) =>
  build
    .select({ ...profile, tokenHash: sessions.tokenHash })
    .from(sessions)
    .innerJoin(players, eq(players.id, sessions.playerId))
    .where(sql`${sessions.tokenHash} in (${p.tokenHash}, ${PLAY_ONLY} || ${p.tokenHash})`),
);

/**
 * The player of a token that has full powers, or null. A write that gives access goes by this,
 * since the token may have lost its powers after its request was let in.
 */
export function ownerOfToken(tokenHash: SQLWrapper): SQL {
  return sql`(select player_id from ${sessions} own where own.token_hash = ${tokenHash})`;
}

const trimSessions = statement(
  (p: Params<{ tokenHash: string }>) => sql`
    delete from ${sessions} where token_hash in (
      select token_hash from ${sessions} where player_id = ${ownerOfToken(p.tokenHash)} and token_hash <> ${p.tokenHash}
      order by created_at desc limit -1 offset ${MAX_SESSIONS - 1})`,
);

/** Makes the queries, for one batch, that store a session of the player whom `player` selects, if it selects one. */
export function signingIn<Args extends { [Name in keyof Args]: string | number | null }>(
  player: (params: Params<Args & NewSession>) => SQL,
): (args: Args & NewSession) => Query[] {
  const insert = statement(
    (p: Params<Args & NewSession>) => sql`
      insert into ${sessions} (token_hash, player_id, created_at, site, device)
      select ${p.tokenHash}, id, ${p.now}, ${p.site}, ${p.device} from ${players}
      where id = ${player(p)} and ${IS_PRESENT}
      on conflict do nothing`,
  );
  return (args) => [insert(args), trimSessions(args)];
}

/** Takes all powers but play from the tokens of `player`, except the one stored under `keep`. */
export function limitTokens(player: SQL, keep: SQL): SQL {
  return sql`
    update ${sessions} set token_hash = ${PLAY_ONLY} || token_hash
    where player_id = ${player} and token_hash <> ${keep} and instr(token_hash, ${PLAY_ONLY}) = 0`;
}

export const sessionsOf = statement((p: Params<{ id: string }>) =>
  build.select().from(sessions).where(eq(sessions.playerId, p.id)).orderBy(desc(sessions.createdAt)),
);

export const deleteSession = statement((p: Params<{ id: string; session: string }>) =>
  build
    .delete(sessions)
    .where(
      and(eq(sessions.playerId, p.id), eq(sql`substr(${sessions.tokenHash}, ${-ID_LENGTH})`, p.session)),
    ),
);

import { and, eq, type SQL, sql } from 'drizzle-orm';
import { build, type Params, statement } from '../db/statement.ts';
import {
  limitTokens,
  makerOfToken,
  type NewSession,
  ownerOfToken,
  setRecoveryHash,
  signingIn,
} from '../players/index.ts';
import { challenges, passkeys } from './tables.ts';

export const MOST_PASSKEYS = 10;
/** Each new challenge clears this many expired ones, so they cannot pile up. */
const CLEARED_AT_ONCE = 2;

/** `tokenHash` is that of the session which the request may make, and serves as its mark. */
export type Use = NewSession & { challenge: string; id: string };
export type Registration = Use & {
  caller: string;
  credentialId: string;
  publicKey: string;
  counter: number;
  recoveryHash: string;
};

export const insertChallenge = statement((p: Params<{ id: string; expiresAt: number }>) =>
  build.insert(challenges).values({ id: p.id, expiresAt: p.expiresAt }).onConflictDoNothing(),
);

export const clearChallenges = statement(
  (p: Params<{ now: number }>) => sql`
    delete from ${challenges} where id in (select id from ${challenges} where expires_at <= ${p.now} limit ${CLEARED_AT_ONCE})`,
);

export const useChallenge = statement(
  (p: Params<Use>) => sql`
    update ${challenges} set used_by = ${p.tokenHash} where id = ${p.challenge} and used_by is null and expires_at > ${p.now}`,
);

function hasWon(p: Params<Use>): SQL {
  return sql`exists (select 1 from ${challenges} won where won.id = ${p.challenge} and used_by = ${p.tokenHash})`;
}

export const selectWon = statement((p: Params<Use>) => sql`select 1 where ${hasWon(p)}`);

export const passkeyById = statement((p: Params<{ id: string }>) =>
  build.select().from(passkeys).where(eq(passkeys.id, p.id)),
);

export const passkeysOf = statement((p: Params<{ player: string }>) =>
  build.select().from(passkeys).where(eq(passkeys.playerId, p.player)).orderBy(passkeys.createdAt),
);

export const deletePasskey = statement((p: Params<{ caller: string; id: string }>) =>
  build.delete(passkeys).where(and(eq(passkeys.id, p.id), eq(passkeys.playerId, ownerOfToken(p.caller)))),
);

/** Deletes the caller's passkeys whose maker meets `comparison`, but never the one that the caller signed in with. */
export function deletePasskeysMadeBy(comparison: SQL, caller: SQL): SQL {
  return sql`
    delete from ${passkeys}
    where player_id = ${ownerOfToken(caller)} and made_by ${comparison} and id is not ${makerOfToken(caller)}`;
}

export const deletePasskeys = statement((p: Params<{ player: string }>) =>
  build.delete(passkeys).where(eq(passkeys.playerId, p.player)),
);

export const updateCounter = statement(
  (p: Params<Use & { counter: number }>) =>
    sql`update ${passkeys} set counter = ${p.counter} where id = ${p.id} and counter < ${p.counter} and ${hasWon(p)}`,
);

export const signInHolder = signingIn<Use>((p) => ({
  player: sql`(select player_id from ${passkeys} where id = ${p.id} and ${hasWon(p)})`,
  madeBy: p.id,
}));

function countOf(player: SQL): SQL {
  return sql`(select count(*) from ${passkeys} where player_id = ${player})`;
}

function mayRegister(p: Params<Registration>): SQL {
  return sql`${hasWon(p)} and not exists (select 1 from ${passkeys} where id = ${p.id})`;
}

/** A first passkey makes a new session. The steps after it go by that session, and so happen only then. */
export const signInFirstHolder = signingIn<Registration>((p) => ({
  player: sql`iif(${mayRegister(p)} and ${countOf(ownerOfToken(p.caller))} = 0, ${ownerOfToken(p.caller)}, null)`,
}));

export const insertPasskey = statement(
  (p: Params<Registration>) => sql`
    insert into ${passkeys} (id, player_id, credential_id, public_key, counter, device, created_at, made_by)
    select ${p.id}, owner, ${p.credentialId}, ${p.publicKey}, ${p.counter}, ${p.device}, ${p.now},
      iif(${ownerOfToken(p.tokenHash)} is null, ${p.caller}, ${p.tokenHash})
    from (select ${ownerOfToken(p.caller)} as owner)
    where owner is not null and ${mayRegister(p)} and ${countOf(sql`owner`)} < ${MOST_PASSKEYS}`,
);

/** The site where a guest began has held their token and their code. After these, neither gives full powers. */
export const LOCKING_OUT = [
  statement((p: Params<Registration>) => limitTokens(ownerOfToken(p.tokenHash), p.tokenHash)),
  statement((p: Params<Registration>) => setRecoveryHash(ownerOfToken(p.tokenHash), p.recoveryHash)),
];

export const selectHasPasskey = statement(
  (p: Params<{ player: string }>) =>
    sql<{ found: 1 }>`select 1 as found from ${passkeys} where player_id = ${p.player} limit 1`,
);

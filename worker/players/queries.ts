import { and, eq, lte, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { build, type Params, statement } from '../db/statement.ts';
import { players, sessions } from './tables.ts';

export const profile = {
  id: players.id,
  name: players.name,
  status: players.status,
  createdAt: players.createdAt,
  edition: players.edition,
};

export type PlayerRow = Pick<typeof players.$inferSelect, keyof typeof profile>;

/** Whether a row of `players` is neither being deleted nor being merged into another. */
export const IS_PRESENT: SQL = sql`${players.status} in ('active', 'banned')`;

type Named = { id: string; name: string; nameKey: string };

/** For a write's condition: a ban or a deletion may land between a request's sign-in and its batch. */
export function isActive(playerId: SQLWrapper): SQL {
  return sql`exists (select 1 from ${players} who where who.id = ${playerId} and who.status = 'active')`;
}

/** Null once a deletion has finished. */
export function statusOf(playerId: SQLWrapper): SQL {
  return sql`(select who.status from ${players} who where who.id = ${playerId})`;
}

/** The edition whose host vouches for the player, or null. */
export function editionOf(playerId: SQLWrapper): SQL {
  return sql`(select who.edition from ${players} who where who.id = ${playerId})`;
}

export function countSignUps(from: SQL, until: SQL): SQL {
  return sql`(select count(*) from ${players} where created_at >= ${from} and created_at < ${until})`;
}

export function signedUpAt(playerId: SQLWrapper): SQL {
  return sql`(select who.created_at from ${players} who where who.id = ${playerId})`;
}

export const playerById = statement((p: Params<{ id: string }>) =>
  build
    .select(profile)
    .from(players)
    .where(and(eq(players.id, p.id), IS_PRESENT)),
);

/** Enough of the code's hash to tell one code from the next, and of no use for finding it. */
export const selectRecoveryFingerprint = statement(
  (p: Params<{ id: string }>) => sql<{ fingerprint: string }>`
    select substr(recovery_hash, 1, 8) as fingerprint from ${players} where id = ${p.id} and recovery_hash is not null`,
);

export const insertPlayer = statement((p: Params<Named & { recoveryHash: string; now: number }>) =>
  build
    .insert(players)
    .values({ id: p.id, name: p.name, nameKey: p.nameKey, recoveryHash: p.recoveryHash, createdAt: p.now })
    .onConflictDoNothing(),
);

export const deleteSessions = statement((p: Params<{ id: string }>) =>
  build.delete(sessions).where(eq(sessions.playerId, p.id)),
);

export const updateName = statement((p: Params<Named & { by: number }>) =>
  build
    .update(players)
    .set({ name: p.name, nameKey: p.nameKey, renamedBy: sql`iif(edition is null, 0, ${p.by})` })
    .where(and(eq(players.id, p.id), IS_PRESENT, lte(players.renamedBy, p.by)))
    .returning(profile),
);

export function setRecoveryHash(player: SQL, hash: SQL): SQL {
  return sql`update ${players} set recovery_hash = ${hash} where id = ${player} and ${IS_PRESENT}`;
}

export function holderOfCode(recoveryHash: SQL): SQL {
  return sql`(select who.id from ${players} who where who.recovery_hash = ${recoveryHash})`;
}

export const updateStatus = statement((p: Params<{ id: string; status: 'active' | 'banned' }>) =>
  build
    .update(players)
    .set({ status: p.status })
    .where(and(eq(players.id, p.id), IS_PRESENT)),
);

export const markDeleted = statement((p: Params<{ id: string }>) =>
  build
    .update(players)
    .set({ status: 'deleted', name: 'Deleted player', nameKey: '', recoveryHash: null })
    .where(eq(players.id, p.id)),
);

export const nextDeleted = statement((_: Params<Record<never, never>>) =>
  build.select({ id: players.id }).from(players).where(eq(players.status, 'deleted')).limit(1),
);

export const deletePlayer = statement((p: Params<{ id: string }>) =>
  build.delete(players).where(eq(players.id, p.id)),
);

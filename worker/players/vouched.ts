// A player whom an edition's host vouches for. They have no session and no code: the host's token is all.
import { and, eq, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { Refusal } from '../core/refusal.ts';
import { hostsName, searchKey } from '../core/text.ts';
import { asLimit, build, type Params, statement } from '../db/statement.ts';
import { checkHostToken } from '../editions/index.ts';
import type { Services } from '../services.ts';
import { nameFrom } from './generated-name.ts';
import { IS_PRESENT, profile } from './queries.ts';
import { HOST_TOKEN, type SignedIn } from './sessions.ts';
import { players } from './tables.ts';

type Vouched = {
  id: string;
  edition: string;
  name: string;
  nameKey: string;
  ref: string | null;
  now: number;
};

const selectVouched = statement((p: Params<{ id: string }>) =>
  build
    .select({ ...profile, nameLocked: players.nameLocked, ref: players.hostRef })
    .from(players)
    .where(eq(players.id, p.id)),
);

/** Racing requests come to the same id, so they make one player. */
const putVouched = statement(
  (p: Params<Vouched>) => sql`
    insert into ${players} (id, name, name_key, created_at, edition, host_ref)
    values (${p.id}, ${p.name}, ${p.nameKey}, ${p.now}, ${p.edition}, ${p.ref})
    on conflict do update set host_ref = excluded.host_ref,
      name = iif(name_locked, name, excluded.name), name_key = iif(name_locked, name_key, excluded.name_key)
    where status = 'active' and (host_ref is not excluded.host_ref or (not name_locked and name <> excluded.name))`,
);

/** The host's own reference for one of its readers, or null. Only that edition's editor may see it. */
export function hostRefOf(playerId: SQLWrapper, edition: SQLWrapper): SQL {
  return sql`(select who.host_ref from ${players} who where who.id = ${playerId} and +who.edition = ${edition})`;
}

/** An edition's vouched players whose name begins so, after the one with the id `after`. */
export const vouchedByName = statement(
  (p: Params<{ edition: string; prefix: string; after: string; limit: number }>) => {
    const from = build.select({ key: players.nameKey }).from(players).where(eq(players.id, p.after));
    return build
      .select({ id: players.id })
      .from(players)
      .where(
        and(
          eq(players.edition, p.edition),
          sql`(${players.nameKey}, ${players.id}) > (max(coalesce((${from}), ''), ${p.prefix}), ${p.after})`,
          sql`${players.nameKey} < ${p.prefix} || char(1114111)`,
          IS_PRESENT,
        ),
      )
      .orderBy(players.nameKey, players.id)
      .limit(asLimit(p.limit));
  },
);

/** A read stores nothing. A write creates the player, and takes a new name or reference from the host. */
export async function identifyVouched(services: Services, token: string, writes: boolean): Promise<SignedIn> {
  const { db, runtime } = services;
  const { edition, playerId: id, name: claimed, ref: claimedRef } = await checkHostToken(services, token);
  const stored = await db.first(selectVouched({ id }));
  if (stored?.status === 'deleted') {
    throw new Refusal('unavailable', 'This player is being erased. They can begin anew within an hour.', {
      retryAfter: 60,
    });
  }
  const given = stored?.nameLocked ? undefined : hostsName(claimed);
  const name = given ?? stored?.name ?? nameFrom(new TextEncoder().encode(id));
  const now = runtime.now();
  const ref = (claimedRef ?? stored?.ref) || null;
  if (writes && (name !== stored?.name || ref !== stored.ref))
    await db.all(putVouched({ id, edition, name, nameKey: searchKey(name), ref, now }));
  return {
    id,
    edition,
    name,
    status: stored?.status ?? 'active',
    createdAt: stored?.createdAt ?? now,
    tokenHash: HOST_TOKEN,
  };
}

// A player whom an edition's host vouches for. They have no session and no code: the host's token is all.
import { and, eq, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { Refusal } from '../core/refusal.ts';
import { hostsName, searchKey } from '../core/text.ts';
import { asLimit, build, type Params, statement } from '../db/statement.ts';
import { checkHostToken } from '../editions/index.ts';
import type { Services } from '../services.ts';
import { nameFrom } from './generated-name.ts';
import { IS_PRESENT, profile } from './queries.ts';
import type { SignedIn } from './sessions.ts';
import { players } from './tables.ts';

export type Vouched = {
  id: string;
  edition: string | null;
  name: string;
  nameKey: string;
  ref: string | null;
  createdAt: number;
};

const selectVouched = statement((p: Params<{ id: string }>) =>
  build
    .select({ ...profile, renamedBy: players.renamedBy, ref: players.hostRef })
    .from(players)
    .where(eq(players.id, p.id)),
);

/** Racing requests come to the same id, so they make one player. */
export function insertVouched(p: Params<Vouched>, when: SQL): SQL {
  return sql`
    insert into ${players} (id, name, name_key, created_at, edition, host_ref)
    select ${p.id}, ${p.name}, ${p.nameKey}, ${p.createdAt}, ${p.edition}, ${p.ref} where ${when}
    on conflict do nothing`;
}

const updateVouched = statement(
  (p: Params<Vouched>) => sql`
    update ${players} set host_ref = ${p.ref},
      name = iif(name_locked, name, ${p.name}), name_key = iif(name_locked, name_key, ${p.nameKey})
    where id = ${p.id} and status = 'active'`,
);

export function vouchedRowOf({ id, edition, name, createdAt, news }: SignedIn): Vouched {
  return { id, edition, name, nameKey: searchKey(name), ref: news?.ref ?? null, createdAt };
}

/** After a write that was accepted, takes a known reader's new name or reference from their host. */
export async function storeNews({ db }: Services, caller: SignedIn): Promise<void> {
  if (caller.news && !caller.news.isNewcomer) await db.all(updateVouched(vouchedRowOf(caller)));
}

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

/** It stores nothing, since the request may yet be refused. */
export async function identifyVouched(services: Services, token: string): Promise<SignedIn> {
  const { db, runtime } = services;
  const { edition, playerId: id, name: claimed, ref: claimedRef } = await checkHostToken(services, token);
  const stored = await db.first(selectVouched({ id }));
  if (stored?.status === 'deleted') {
    throw new Refusal('unavailable', 'This player is being erased. They can begin anew within an hour.', {
      retryAfter: 60,
    });
  }
  const given = stored?.renamedBy ? undefined : hostsName(claimed);
  const name = given ?? stored?.name ?? nameFrom(new TextEncoder().encode(id));
  const ref = (claimedRef ?? stored?.ref) || null;
  const hasNews = name !== stored?.name || ref !== stored.ref;
  return {
    id,
    edition,
    name,
    status: stored?.status ?? 'active',
    createdAt: stored?.createdAt ?? runtime.now(),
    tokenHash: '',
    playOnly: true,
    ...(hasNews && { news: { isNewcomer: !stored, ref } }),
  };
}

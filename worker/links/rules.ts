import { type SQL, sql } from 'drizzle-orm';
import type { PlayerName, Session } from '../../shared/contract/players.ts';
import type { Link } from '../../shared/contract/sign-in.ts';
import { iso, MINUTE } from '../core/calendar.ts';
import { digest, groupCode, randomCode, readCode } from '../core/codes.ts';
import { Refusal } from '../core/refusal.ts';
import { type Params, statement } from '../db/statement.ts';
import {
  lostPowers,
  nameOf,
  newSession,
  ownerOfToken,
  type Place,
  playerByToken,
  type SignedIn,
  signingIn,
} from '../players/index.ts';
import type { Services } from '../services.ts';
import { links } from './tables.ts';

const LIFE_MS = 10 * MINUTE;
/** 100 bits, for a link with full powers. */
const LINK_LENGTH = 20;
/** 60 bits, short enough to type. Its length is what marks a code whose token can only play. */
const SITE_CODE_LENGTH = 12;
/** A new link takes the place of the oldest beyond these. */
const MOST_LINKS = 5;

type Code = { codeHash: string };

const HAS_MAKER = sql`${ownerOfToken(sql`links.made_by`)} = links.player_id`;

const insertLink = statement(
  (p: Params<Code & { tokenHash: string; expiresAt: number }>) => sql`
    insert into ${links} (code_hash, player_id, expires_at, made_by)
    select ${p.codeHash}, owner, ${p.expiresAt}, ${p.tokenHash} from (select ${ownerOfToken(p.tokenHash)} as owner) where owner is not null
    on conflict do nothing`,
);

const trimLinks = statement(
  (p: Params<Code & { player: string }>) => sql`
    delete from ${links} where code_hash in (
      select code_hash from ${links} where player_id = ${p.player} and code_hash <> ${p.codeHash}
      order by expires_at desc limit -1 offset ${MOST_LINKS - 1})`,
);

const selectLink = statement(
  (p: Params<Code>) => sql<PlayerName & { expiresAt: number; usedBy: string | null }>`
    select player_id as id, ${nameOf(sql`player_id`)} as name, expires_at as expiresAt, used_by as usedBy
    from ${links} where code_hash = ${p.codeHash} and ${HAS_MAKER}`,
);

const useLink = statement(
  (p: Params<Code & { tokenHash: string; now: number }>) => sql`
    update ${links} set used_by = ${p.tokenHash}
    where code_hash = ${p.codeHash} and used_by is null and expires_at > ${p.now} and ${HAS_MAKER}`,
);

const signInUser = signingIn<Code>((p) => {
  const won = sql`${links} where code_hash = ${p.codeHash} and used_by = ${p.tokenHash}`;
  return { player: sql`(select player_id from ${won})`, madeBy: sql`(select made_by from ${won})` };
});

/** Deletes the links of the player whom `player` selects. */
export function voidLinks(player: SQL): SQL {
  return sql`delete from ${links} where player_id = ${player}`;
}

function whyUnusable(link: { usedBy: string | null } | undefined): Refusal {
  const reason = !link
    ? 'No link has this code, or it has been cancelled. Look for a typo, or make a new one.'
    : link.usedBy
      ? 'This link has been used, and works only once. Make a new one.'
      : `This link has expired: it works for ${LIFE_MS / MINUTE} minutes. Make a new one.`;
  return new Refusal('unauthorized', reason);
}

export async function createLink(
  { db, runtime }: Services,
  { id: player, tokenHash }: SignedIn,
  playOnly: boolean,
): Promise<Link> {
  const code = randomCode(runtime, playOnly ? SITE_CODE_LENGTH : LINK_LENGTH);
  const link = { codeHash: await digest(code), tokenHash, player, expiresAt: runtime.now() + LIFE_MS };
  const [[stored]] = await db.write([insertLink(link), trimLinks(link)], [selectLink(link)]);
  if (!stored) throw lostPowers();
  return { code: groupCode(code), expiresAt: iso(link.expiresAt) };
}

/** Whose link it is. Asking does not use it up. */
export async function findLinkOwner({ db, runtime }: Services, typedCode: string): Promise<PlayerName> {
  const link = await db.first(selectLink({ codeHash: await digest(readCode(typedCode)) }));
  if (!link || link.usedBy || link.expiresAt <= runtime.now()) throw whyUnusable(link);
  return { id: link.id, name: link.name };
}

export async function signInByLink(
  { db, runtime }: Services,
  typedCode: string,
  place: Place,
): Promise<Session> {
  const code = readCode(typedCode);
  const { token, session } = await newSession(runtime, place, code.length !== LINK_LENGTH);
  const use = { ...session, codeHash: await digest(code) };
  const [[player], [link]] = await db.write(
    [useLink(use), ...signInUser(use)],
    [playerByToken(use), selectLink(use)],
  );
  if (!player) throw whyUnusable(link);
  return { id: player.id, name: player.name, token };
}

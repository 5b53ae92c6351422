import type { SQLWrapper } from 'drizzle-orm';
import { and, eq, gt, isNull, type SQL, sql } from 'drizzle-orm';
import type { PlayerName, Session } from '../../../shared/contract/players.ts';
import type { Link } from '../../../shared/contract/sign-in.ts';
import { iso, MINUTE } from '../../platform/calendar.ts';
import { digest, groupCode, randomCode, readCode } from '../../platform/codes.ts';
import { insertSelect, select, valueIn } from '../../platform/db/sql.ts';
import { build, type Params, statement } from '../../platform/db/statement.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import { nameOf } from '../identity/names.ts';
import { lostPowers } from '../identity/rules.ts';
import type { Place, SignedIn } from '../identity/sessions.ts';
import { newSession, ownerOfToken, playerByToken, signingIn } from '../identity/sessions.ts';
import { links } from './tables.ts';

const LIFE_MS = 10 * MINUTE;
/** 100 bits, for a link with full powers. */
const LINK_LENGTH = 20;
/** 60 bits, short enough to type. Its length is what marks a code whose token can only play. */
const SITE_CODE_LENGTH = 12;
/** A new link takes the place of the oldest beyond these. */
const MAX_LINKS = 5;

type Code = { codeHash: string };

const HAS_MAKER = eq(ownerOfToken(links.madeBy), links.playerId);

const insertLink = statement((p: Params<Code & { tokenHash: string; expiresAt: number }>) => {
  const playerId = ownerOfToken(p.tokenHash);
  return insertSelect(
    links,
    { codeHash: p.codeHash, playerId, expiresAt: p.expiresAt, madeBy: p.tokenHash },
    sql`where ${playerId} is not null on conflict do nothing`,
  );
});

const trimLinks = statement((p: Params<Code & { player: string }>) =>
  build.delete(links).where(sql`${links.codeHash} in (
    select ${links.codeHash} from ${links} where ${links.playerId} = ${p.player} and ${links.codeHash} <> ${p.codeHash}
    order by ${links.expiresAt} desc limit -1 offset ${MAX_LINKS - 1})`),
);

const selectLink = statement((p: Params<Code>) =>
  select(
    { id: links.playerId, name: nameOf(links.playerId), expiresAt: links.expiresAt, usedBy: links.usedBy },
    sql`from ${links} where ${links.codeHash} = ${p.codeHash} and ${HAS_MAKER}`,
  ),
);

const useLink = statement((p: Params<Code & { tokenHash: string; now: number }>) =>
  build
    .update(links)
    .set({ usedBy: p.tokenHash })
    .where(and(eq(links.codeHash, p.codeHash), isNull(links.usedBy), gt(links.expiresAt, p.now), HAS_MAKER)),
);

const signInUser = signingIn<Code>((p) => {
  const won = [eq(links.codeHash, p.codeHash), eq(links.usedBy, p.tokenHash)];
  return { player: valueIn(links.playerId, ...won), madeBy: valueIn(links.madeBy, ...won) };
});

/** Deletes the links of the player whom `player` selects. */
export function voidLinks(player: SQL): SQLWrapper {
  return build.delete(links).where(eq(links.playerId, player));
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

import type { Context, MiddlewareHandler } from 'hono';
import { digest } from '../../platform/codes.ts';
import { spend, spendAddressWrite, spendForRows } from '../../platform/http/rate-limit.ts';
import { bearerToken, isWrite } from '../../platform/http/request.ts';
import type { AppEnv } from '../../platform/http/router.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import { checkHostToken, isHostToken } from '../../puzzles/editions/host-tokens.ts';
import { editionOfKey, isEditorKey } from '../../puzzles/editions/keys.ts';
import { assertRunning } from '../../puzzles/editions/lookup.ts';
import type { EditionRow } from '../../puzzles/editions/tables.ts';
import { STRANGER, type Viewer } from './names.ts';
import type { PlayerRow } from './queries.ts';
import { lostPowers } from './rules.ts';
import { playerByToken, type SignedIn } from './sessions.ts';
import { identifyVouched, storeNews } from './vouched.ts';

type SignedInEnv = AppEnv & { Variables: { player: SignedIn } };

type VisitorEnv = AppEnv & { Variables: { visitor: SignedIn | undefined } };

interface Guard<Env extends AppEnv = SignedInEnv> {
  security: Record<string, string[]>[];
  middleware: [MiddlewareHandler<Env>];
}

export function unknownToken(): Refusal {
  return new Refusal('unauthorized', 'This token is unknown. Sign in again.');
}

/** Refuses a player who is banned, or gone. */
export function assertActive<Row extends { status: PlayerRow['status'] | null }>(
  player: Row | undefined,
): asserts player is Row {
  if (player?.status === 'banned') throw new Refusal('banned', 'A moderator has banned this player.');
  if (player?.status !== 'active') throw unknownToken();
}

export async function identify({ db }: Services, token: string): Promise<SignedIn | undefined> {
  return db.first(playerByToken({ tokenHash: await digest(token) }));
}

/** A write finds its player gone if a merge lands after the sign-in. The token still works, so a 401 would mislead. */
async function assertNotMerged(services: Services, token: string, { id }: SignedIn): Promise<void> {
  const current = await identify(services, token);
  if (!current || current.id === id) return;
  throw new Refusal('unavailable', 'This player has just been merged. It is safe to send this again.', {
    retryAfter: 1,
  });
}

async function callerOf(services: Services, token: string, { takesHostToken = false }): Promise<SignedIn> {
  if (isHostToken(token)) {
    if (takesHostToken) return identifyVouched(services, token);
    throw new Refusal('forbidden', "A host token can only play, and only its edition's daily puzzles.", {
      reason: 'host_token',
    });
  }
  if (isEditorKey(token))
    throw new Refusal('unauthorized', "This is an editor key, and this route needs a player's token.");
  const player = await identify(services, token);
  if (!player) throw unknownToken();
  return player;
}

function requireToken(c: Context): string {
  const token = bearerToken(c);
  if (token) return token;
  throw new Refusal(
    'unauthorized',
    'Send "Authorization: Bearer TOKEN". POST /api/v1/players gives a token.',
  );
}

/** For a route that needs a player or a reader only with some parameters. */
export function requireCaller(c: Context): Promise<SignedIn> {
  return callerOf(c.get('services'), requireToken(c), { takesHostToken: true });
}

function guard(checks: ((player: SignedIn) => void)[], { takesHostToken = false } = {}): Guard {
  const check: MiddlewareHandler<SignedInEnv> = async (c, next) => {
    const token = requireToken(c);
    const writes = isWrite(c);
    if (writes) await spendAddressWrite(c);
    const player = await callerOf(c.get('services'), token, { takesHostToken });
    if (writes) await spend(c.env.PLAYER_WRITE_LIMIT, player.id, 'writes by this player');
    for (const assert of checks) assert(player);
    c.set('player', player);
    await next();
    if (c.res.status === 401) await assertNotMerged(c.get('services'), token, player);
    if (writes && c.res.ok) await storeNews(c.get('services'), player);
    await spendForRows(c);
  };
  return { security: [{ player: [] }], middleware: [check] };
}

function assertFullPowers(player: SignedIn): void {
  if (player.playOnly) throw lostPowers();
}

/** Spread into a route of play, which any token of a player in good standing may call. Writes count against the rate limits. */
export const asPlayer: Guard = guard([assertActive]);

/** The same, and open to a host token. The route must keep that to its own edition. */
export const asReader: Guard = guard([assertActive], { takesHostToken: true });

/** As `asPlayer`, but open to a banned player. */
export const asAnyPlayer: Guard = guard([]);

/** As `asReader`, but open to a banned player. */
export const asAnyReader: Guard = guard([], { takesHostToken: true });

/** For a route that needs a token with full powers. */
export const asOwner: Guard = guard([assertActive, assertFullPowers]);

/** The same, and open to a host token, whose reader has no other way to do it. */
export const asOwnerOrReader: Guard = guard(
  [assertActive, (player) => player.edition ?? assertFullPowers(player)],
  { takesHostToken: true },
);

/** As `asOwner`, but open to a banned player, who keeps control of their own data. */
export const asAnyOwner: Guard = guard([assertFullPowers]);

function visitorGuard({ takesHostToken = false } = {}): Guard<VisitorEnv> {
  const check: MiddlewareHandler<VisitorEnv> = async (c, next) => {
    const token = bearerToken(c);
    c.set('visitor', token ? await callerOf(c.get('services'), token, { takesHostToken }) : undefined);
    await next();
  };
  return { security: [{}, { player: [] }], middleware: [check] };
}

/** For a read that is open to anyone, and shows more to a player who sends their token. */
export const asVisitor: Guard<VisitorEnv> = visitorGuard();

/** The same, and open to a host token. The route must keep that to its own edition. */
export const asVisitorOrReader: Guard<VisitorEnv> = visitorGuard({ takesHostToken: true });

/** The edition that a request's editor key opens, which must be `id` if there is one. Writes count against the rate limits. */
export async function checkEditorKey<Env extends AppEnv>(
  c: Context<Env>,
  key: string,
  id?: string,
): Promise<EditionRow> {
  if (isWrite(c)) await spendAddressWrite(c);
  const edition = await editionOfKey(c.var.services, key);
  if (!edition || edition.id !== (id ?? edition.id)) {
    throw new Refusal(
      'unauthorized',
      `This is not the editor key of ${id === undefined ? 'any' : 'this'} edition. Send it as "Authorization: Bearer KEY". The operator can replace a lost one.`,
    );
  }
  assertRunning(edition);
  if (isWrite(c)) await spend(c.env.PLAYER_WRITE_LIMIT, `editor of ${edition.id}`, 'changes to this edition');
  return edition;
}

/** `editorOf` is the edition whose editor key was sent. */
export type ViewerEnv = AppEnv & { Variables: { viewer: Viewer; editorOf: EditionRow | undefined } };

/** A player's token is not looked up, as it shows no more. A wrong key or host token is refused, or its names would be wrong. */
const findViewer: MiddlewareHandler<ViewerEnv> = async (c, next) => {
  const token = bearerToken(c) ?? '';
  const editorOf = isEditorKey(token) ? await checkEditorKey(c, token) : undefined;
  const reader = !editorOf && isHostToken(token) ? await checkHostToken(c.var.services, token) : undefined;
  const viewer = editorOf?.id ?? reader?.edition ?? STRANGER;
  c.set('editorOf', editorOf);
  c.set('viewer', viewer);
  c.header('Vary', 'Authorization');
  await next();
  if (viewer !== STRANGER) c.set('freshUntil', undefined);
};

/** For a read that is open to anyone, and shows readers' names to an edition's host tokens and its editor key. */
export const asViewer: Guard<ViewerEnv> = {
  security: [{}, { player: [] }, { editor: [] }],
  middleware: [findViewer],
};

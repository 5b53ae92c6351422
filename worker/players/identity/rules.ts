import type { NewPlayer, Player, Session } from '../../../shared/contract/players.ts';
import { iso } from '../../platform/calendar.ts';
import { digest, groupCode, randomCode, randomId, readCode } from '../../platform/codes.ts';
import type { Query } from '../../platform/db/statement.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Runtime } from '../../platform/runtime.ts';
import type { Services } from '../../platform/services.ts';
import { checkName, searchKey } from '../../platform/text.ts';
import { generateName } from './generated-name.ts';
import { abandonMerge } from './merge.ts';
import * as queries from './queries.ts';
import {
  deleteOwnSession,
  newSession,
  ownerOfToken,
  type Place,
  passOnSites,
  playerByToken,
  type SignedIn,
  signingIn,
} from './sessions.ts';

/** 100 bits. */
export const RECOVERY_CODE_LENGTH = 20;

type Recovery = { recoveryCode: string; recoveryHash: string };

const signInByCode = signingIn<{ recoveryHash: string }>((p) => ({
  player: queries.holderOfCode(p.recoveryHash),
}));
const signInByToken = signingIn<{ caller: string }>((p) => ({
  player: ownerOfToken(p.caller),
  madeBy: p.caller,
}));

async function asRecoveryCode(code: string): Promise<Recovery> {
  return { recoveryCode: groupCode(code), recoveryHash: await digest(code) };
}

export function newRecoveryCode(runtime: Runtime): Promise<Recovery> {
  return asRecoveryCode(randomCode(runtime, RECOVERY_CODE_LENGTH));
}

export function lostPowers(): Refusal {
  return new Refusal('forbidden', 'This token can only play. The player can do this on the page /account.');
}

export function presentPlayer({ id, name, status, createdAt }: queries.PlayerRow): Player {
  return { id, name, createdAt: iso(createdAt), banned: status === 'banned' };
}

export function noSuchPlayer(): Refusal {
  return new Refusal('not_found', 'No player has this id. They may have deleted their data.');
}

/** `code` becomes the recovery code. If a player has it already, this is a retry, and signs that player in. */
export async function signUp(
  { db, runtime }: Services,
  code: string,
  typedName: string | null | undefined,
  place: Place,
): Promise<NewPlayer> {
  const name = typedName == null ? generateName(runtime) : checkName(typedName);
  const id = randomId(runtime);
  const { token, session } = await newSession(runtime, place);
  const { recoveryCode, recoveryHash } = await asRecoveryCode(code);
  const [[player]] = await db.write(
    [
      queries.insertPlayer({ id, name, nameKey: searchKey(name), recoveryHash, now: session.now }),
      ...signInByCode({ ...session, recoveryHash }),
    ],
    [playerByToken(session)],
  );
  if (!player) throw new Error('The player was not stored.');
  return { id: player.id, name: player.name, token, recoveryCode };
}

export async function signIn({ db, runtime }: Services, typedCode: string, place: Place): Promise<Session> {
  const code = readCode(typedCode);
  if (code.length !== RECOVERY_CODE_LENGTH) {
    throw new Refusal(
      'unauthorized',
      `A recovery code has ${RECOVERY_CODE_LENGTH} letters and digits, and this has ${code.length}.`,
    );
  }
  const { token, session } = await newSession(runtime, place);
  const [[player]] = await db.write(signInByCode({ ...session, recoveryHash: await digest(code) }), [
    playerByToken(session),
  ]);
  if (!player) {
    throw new Refusal(
      'unauthorized',
      'No player has this recovery code. It may have a typo, a newer code may have replaced it, or its player may have been deleted.',
    );
  }
  return { id: player.id, name: player.name, token };
}

export async function rename({ db }: Services, id: string, typedName: string): Promise<Player> {
  const name = checkName(typedName);
  const player = await db.first(queries.updateName({ id, name, nameKey: searchKey(name) }));
  if (!player) throw noSuchPlayer();
  return presentPlayer(player);
}

/** Gives a token that can only play. */
export async function signInSite(
  { db, runtime }: Services,
  caller: SignedIn,
  place: Place,
): Promise<Session> {
  const { token, session } = await newSession(runtime, place, true);
  const [[player]] = await db.write(signInByToken({ ...session, caller: caller.tokenHash }), [
    playerByToken(session),
  ]);
  if (!player) throw lostPowers();
  return { id: player.id, name: player.name, token };
}

export async function signOut({ db }: Services, caller: SignedIn, { keepSites = false } = {}): Promise<void> {
  await db.batch([...(keepSites ? [passOnSites(caller)] : []), deleteOwnSession(caller)]);
}

/**
 * The first step of a deletion: no token or code works, and no page has the name. A player who was being
 * merged into this one is retired too. `lastWrites` still see the player as they were.
 */
export async function retire({ db }: Services, id: string, lastWrites: Query[] = []): Promise<void> {
  await db.batch([
    ...lastWrites,
    queries.markDeleted({ id }),
    queries.deleteSessions({ id }),
    abandonMerge({ id }),
  ]);
}

import type { NewPlayer, Player, Session } from '../../shared/contract/players.ts';
import { iso } from '../core/calendar.ts';
import { digest, randomCode, randomId, readCode } from '../core/codes.ts';
import { Refusal } from '../core/refusal.ts';
import type { Runtime } from '../core/runtime.ts';
import { checkName, searchKey } from '../core/text.ts';
import type { Services } from '../services.ts';
import { generateName } from './generated-name.ts';
import * as queries from './queries.ts';

/** 100 bits. */
export const RECOVERY_CODE_LENGTH = 20;
/** 200 bits. */
const TOKEN_LENGTH = 40;

async function newToken(runtime: Runtime): Promise<{ token: string; tokenHash: string }> {
  const token = `sb_${randomCode(runtime, TOKEN_LENGTH)}`;
  return { token, tokenHash: await digest(token) };
}

async function asRecoveryCode(code: string): Promise<{ recoveryCode: string; recoveryHash: string }> {
  return { recoveryCode: code.toUpperCase().replace(/.{4}(?=.)/g, '$&-'), recoveryHash: await digest(code) };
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
  typedName?: string | null,
): Promise<NewPlayer> {
  const name = typedName == null ? generateName(runtime) : checkName(typedName);
  const id = randomId(runtime);
  const now = runtime.now();
  const { token, tokenHash } = await newToken(runtime);
  const { recoveryCode, recoveryHash } = await asRecoveryCode(code);
  const [[player]] = await db.write(
    [
      queries.insertPlayer({ id, name, nameKey: searchKey(name), recoveryHash, now }),
      queries.insertSession({ tokenHash, recoveryHash, now }),
      queries.trimSessions({ tokenHash }),
    ],
    [queries.playerByToken({ tokenHash })],
  );
  if (!player) throw new Error('The player was not stored.');
  return { id: player.id, name: player.name, token, recoveryCode };
}

export async function signIn({ db, runtime }: Services, typedCode: string): Promise<Session> {
  const code = readCode(typedCode);
  if (code.length !== RECOVERY_CODE_LENGTH) {
    throw new Refusal(
      'unauthorized',
      `A recovery code has ${RECOVERY_CODE_LENGTH} letters and digits, and this has ${code.length}.`,
    );
  }
  const { token, tokenHash } = await newToken(runtime);
  const [, , [player]] = await db.batch([
    queries.insertSession({ tokenHash, recoveryHash: await digest(code), now: runtime.now() }),
    queries.trimSessions({ tokenHash }),
    queries.playerByToken({ tokenHash }),
  ]);
  if (!player) {
    throw new Refusal(
      'unauthorized',
      'No player has this recovery code. Look for a typo, or for a newer code.',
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

export async function replaceRecoveryCode({ db, runtime }: Services, id: string): Promise<string> {
  const { recoveryCode, recoveryHash } = await asRecoveryCode(randomCode(runtime, RECOVERY_CODE_LENGTH));
  await db.all(queries.updateRecoveryHash({ id, recoveryHash }));
  return recoveryCode;
}

/** The first step of a deletion: no token or code works, and no page has the name. */
export async function retire({ db }: Services, id: string): Promise<void> {
  await db.batch([queries.markDeleted({ id }), queries.deleteSessions({ id, keep: '' })]);
}

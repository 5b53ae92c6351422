// Taking access away. A link works only while its session does, so ending a session needs no word of links.
import { type SQL, sql } from 'drizzle-orm';
import { type Params, type Query, statement } from '../../platform/db/statement.ts';
import type { Services } from '../../platform/services.ts';
import { setRecoveryHash } from '../identity/queries.ts';
import { lostPowers, newRecoveryCode } from '../identity/rules.ts';
import type { SignedIn } from '../identity/sessions.ts';
import {
  deleteOtherSessions,
  deleteSessionsIn,
  lineOfSession,
  ownerOfToken,
  playerByToken,
} from '../identity/sessions.ts';
import { voidLinks } from '../links/rules.ts';
import { deletePasskeysMadeBy } from '../passkeys/queries.ts';

type Caller = { tokenHash: string };

const voidAllLinks = statement((p: Params<Caller>) => voidLinks(ownerOfToken(p.tokenHash)));

const line = (p: Params<Caller & { session: string }>): SQL => lineOfSession(p.session, p.tokenHash);

const ENDING_ONE = [
  statement((p: Params<Caller & { session: string }>) =>
    deletePasskeysMadeBy(sql`in ${line(p)}`, p.tokenHash),
  ),
  statement((p: Params<Caller & { session: string }>) => deleteSessionsIn(line(p))),
];

const ENDING_OTHERS = [
  statement((p: Params<Caller>) => deletePasskeysMadeBy(sql`<> ${p.tokenHash}`, p.tokenHash)),
  statement((p: Params<Caller>) => deleteOtherSessions(p.tokenHash)),
  voidAllLinks,
];

const updateRecoveryHash = statement((p: Params<Caller & { recoveryHash: string }>) =>
  setRecoveryHash(ownerOfToken(p.tokenHash), p.recoveryHash),
);

/** Each of `writes` goes by `ownerOfToken`. So of two devices that sign each other out at once, one stays. */
async function writeAsOwner({ db }: Services, caller: SignedIn, writes: Query[]): Promise<void> {
  const [[own]] = await db.write(writes, [playerByToken(caller)]);
  if (!own || own.playOnly) throw lostPowers();
}

/** Ends another session with all that it made: the sites it approved, the devices it linked, and their passkeys. */
export function endSession(services: Services, caller: SignedIn, session: string): Promise<void> {
  const writes = ENDING_ONE.map((step) => step({ tokenHash: caller.tokenHash, session }));
  return writeAsOwner(services, caller, writes);
}

export function endOtherSessions(services: Services, caller: SignedIn): Promise<void> {
  const writes = ENDING_OTHERS.map((step) => step(caller));
  return writeAsOwner(services, caller, writes);
}

export async function replaceRecoveryCode(services: Services, caller: SignedIn): Promise<string> {
  const { recoveryCode, recoveryHash } = await newRecoveryCode(services.runtime);
  const { tokenHash } = caller;
  await writeAsOwner(services, caller, [
    updateRecoveryHash({ tokenHash, recoveryHash }),
    voidAllLinks(caller),
  ]);
  return recoveryCode;
}

// Passkeys work only on the Worker's own pages, so these calls are no part of the client.

import { startAuthentication, startRegistration } from '@simplewebauthn/browser';
import { type Connection, path, request } from '../../shared/client/connection.ts';
import { ApiError } from '../../shared/client/error.ts';
import type { Session } from '../../shared/contract/players.ts';
import type { AddedPasskey, Passkeys } from '../../shared/contract/sign-in.ts';
import { applyRecoveryCode } from '../../widget/account/changes.ts';
import type { Translate } from '../../widget/core/language.ts';
import type { Store } from '../../widget/store/store.ts';
import type { signIn } from '../../widget/strings/en/signIn.ts';

/** After a first passkey, this device takes the new token and the new recovery code. */
export async function makePasskey(store: Store, token: string | undefined): Promise<void> {
  const to = { api: store.api, token };
  const body = await startRegistration({
    optionsJSON: await request(to, 'POST', '/players/me/passkeys/options', { signed: true }),
  });
  try {
    const { session }: AddedPasskey = await request(to, 'POST', '/players/me/passkeys', {
      signed: true,
      body,
    });
    if (!session) return;
    store.signIn(session);
    applyRecoveryCode(store, session.recoveryCode);
  } finally {
    // Even if the reply was lost, the passkey may be there, and this token may have lost its powers.
    store.refreshAllTabs();
  }
}

export async function signInByPasskey(to: Connection): Promise<Session> {
  const body = await startAuthentication({
    optionsJSON: await request(to, 'POST', '/sessions/passkey/options'),
  });
  return request(to, 'POST', '/sessions/passkey', { body });
}

export const getPasskeys = (to: Connection): Promise<Passkeys> =>
  request(to, 'GET', '/players/me/passkeys', { signed: true });

export const removePasskey = (to: Connection, id: string): Promise<void> =>
  request(to, 'DELETE', path`/players/me/passkeys/${id}`, { signed: true });

/** An error that is not the API's is the browser's: the player cancelled, or the device has no passkeys. */
export function rewordPasskey(t: Translate<typeof signIn>, error: unknown): string | undefined {
  if (!(error instanceof ApiError)) return t('passkeyCancelled');
  if (error.temporary) return undefined;
  return t.locale === 'en' ? error.message : t('passkeyRefused');
}

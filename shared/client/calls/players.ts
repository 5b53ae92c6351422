import type { MergeProgress, Player, RecoveryCode, Session } from '../../contract/players.ts';
import { type Connection, request } from '../connection.ts';

export const signIn = (to: Connection, recoveryCode: string): Promise<Session> =>
  request(to, 'POST', '/sessions', { body: { recoveryCode } });

export const getMe = (to: Connection): Promise<Player> => request(to, 'GET', '/players/me', { signed: true });

export const renameMe = (to: Connection, name: string): Promise<Player> =>
  request(to, 'PATCH', '/players/me', { signed: true, body: { name } });

export const deleteMe = (to: Connection): Promise<void> =>
  request(to, 'DELETE', '/players/me', { signed: true });

export const signOutOthers = (to: Connection): Promise<void> =>
  request(to, 'DELETE', '/players/me/sessions', { signed: true });

export const replaceRecoveryCode = (to: Connection): Promise<RecoveryCode> =>
  request(to, 'POST', '/players/me/recovery-code', { signed: true });

export const exportMe = (to: Connection): Promise<Record<string, unknown>> =>
  request(to, 'GET', '/players/me/export', { signed: true });

/**
 * Folds the player of `token` into the caller. A long history takes several requests. After an error, call it again.
 * With `site`, that token alone goes on, as that origin's, and the player's other tokens end.
 */
export async function mergePlayer(to: Connection, token: string, site?: string): Promise<void> {
  for (let done = false; !done; )
    ({ done } = await request<MergeProgress>(to, 'POST', '/players/me/merge', {
      signed: true,
      body: { token, site },
    }));
}

import { startAuthentication, startRegistration } from '@simplewebauthn/browser';
import { html, type TemplateResult } from 'lit';
import { type Connection, path, request } from '../../shared/client/connection.ts';
import { ApiError } from '../../shared/client/error.ts';
import type { Session } from '../../shared/contract/players.ts';
import type { AddedPasskey, Passkeys } from '../../shared/contract/sign-in.ts';
import { applyRecoveryCode } from '../../widget/account/recovery-code.ts';
import { button } from '../../widget/core/controls.ts';
import { define } from '../../widget/core/define.ts';
import { formatDay } from '../../widget/core/formats.ts';
import type { Translate } from '../../widget/core/language.ts';
import { Load } from '../../widget/core/load.ts';
import { statusBox } from '../../widget/core/status.ts';
import { View } from '../../widget/core/view.ts';
import { Actions } from '../../widget/forms/actions.ts';
import type { Store } from '../../widget/store/store.ts';
import { account } from '../../widget/strings/en/account.ts';
import { signIn } from '../../widget/strings/en/signIn.ts';
import { removableList } from './removable-list.ts';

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

const getPasskeys = (to: Connection): Promise<Passkeys> =>
  request(to, 'GET', '/players/me/passkeys', { signed: true });

const removePasskey = (to: Connection, id: string): Promise<void> =>
  request(to, 'DELETE', path`/players/me/passkeys/${id}`, { signed: true });

/** An error that is not the API's is the browser's: the player cancelled, or the device has no passkeys. */
export function rewordPasskey(t: Translate<typeof signIn>, error: unknown): string | undefined {
  if (!(error instanceof ApiError)) return t('passkeyCancelled');
  if (error.temporary) return undefined;
  return t.locale === 'en' ? error.message : t('passkeyRefused');
}

const strings = { ...account, ...signIn };

/** The player's passkeys, and the button that makes one. */
class PasskeysView extends View {
  private readonly actions = new Actions(this, (error, name) =>
    name === 'make' ? rewordPasskey(this.words(strings), error) : undefined,
  );
  private readonly passkeys = new Load(this, {
    args: () => [this.store.player?.id],
    fetch: () => this.store.call(getPasskeys),
    revision: () => this.store.revision,
  });

  protected override render(): TemplateResult {
    const t = this.words(strings);
    const { store, actions } = this;
    const { value, error } = this.passkeys;
    if (!value || error) return statusBox(t, this.passkeys);
    const rows = value.passkeys.map(({ id, device, createdAt }) => ({
      id,
      title: device ?? t('unknownDevice'),
      about: formatDay(createdAt, t.locale),
      removal: {
        label: t('removePasskey'),
        warning: t('removePasskeyWarning'),
        remove: () => store.call(removePasskey, id).then(() => t('passkeyRemoved')),
      },
    }));
    const make = (): Promise<string> => makePasskey(store, store.token).then(() => t('streakKept'));
    return html`<div class="box">
      <h3>${t('passkeys')}</h3>
      ${rows.length === 0 ? html`<p>${t('passkeyHelp')}</p><p class="quiet">${t('firstPasskey')}</p>` : ''}
      ${removableList(store, actions, rows)}
      ${button(t('makePasskey'), () => actions.run('make', make), { kind: rows.length === 0 ? 'primary' : '' })}
      ${actions.renderOutcome('make')}
    </div>`;
  }
}

define('slideboard-passkeys', PasskeysView);

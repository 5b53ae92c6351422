import { html, type TemplateResult } from 'lit';
import { mergePlayer, signIn } from '../../shared/client/calls/players.ts';
import { signOut } from '../../shared/client/calls/sign-in.ts';
import type { ApiError } from '../../shared/client/error.ts';
import type { Session } from '../../shared/contract/players.ts';
import { isolate } from '../../shared/text.ts';
import { button } from '../core/controls.ts';
import type { Translate } from '../core/language.ts';
import type { View } from '../core/view.ts';
import { Actions } from '../forms/actions.ts';
import type { Store } from '../store/store.ts';
import { account } from '../strings/en/account.ts';
import { forms } from '../strings/en/forms.ts';
import { isOwnPage } from './open-window.ts';
import { bringBackSolves, takeSession } from './session.ts';
import { dropWaitingGuest, keepWaitingGuest, waitingGuest } from './waiting-guest.ts';

/** The server names the very cause for which it refused a merge, but only in English. */
export function rewordMerge(t: Translate<typeof account>, { status, message }: ApiError): string | undefined {
  if (![403, 404, 409].includes(status ?? 0)) return undefined;
  return t.locale === 'en' ? message : `${t('cannotMerge')} (${message})`;
}

/**
 * Signs this device in, and ends the session that it held, which would stay in the player's list as a second device.
 * If that fails, the player can end it there.
 */
export async function replaceSession(store: Store, session: Session): Promise<void> {
  const { api, player } = store;
  takeSession(store, session);
  if (!player) return;
  await signOut({ api, token: player.token }, { keepSites: player.id === session.id }).catch(() => undefined);
  store.refreshAllTabs();
}

/** The player of this device, if their solves could be brought along to another. */
export function guestOf({ player, today }: Store): Session | undefined {
  const { playOnly, hasPasskey } = today.snapshot?.player ?? {};
  return playOnly || hasPasskey ? undefined : player;
}

/** Names the player whom signing in as someone else would take off this device. */
export function replacementWarning(view: View): TemplateResult | '' {
  const name = view.store.player?.name;
  return name
    ? html`<p class="quiet">${view.words(account)('signInReplaces', { name: isolate(name) })}</p>`
    : '';
}

/** Signs in on the Worker's own pages. If a guest has played on this device, it then offers to bring their solves along. */
export class SignInFlow {
  private readonly actions: Actions;

  constructor(private readonly host: View) {
    this.actions = new Actions(host, (error, name) => {
      const t = host.words(account);
      if (name === 'merge') return rewordMerge(t, error);
      return error.code === 'unauthorized' ? t('badCode') : undefined;
    });
  }

  get isAsking(): boolean {
    return isOwnPage(this.host) && !!waitingGuest(this.host.store);
  }

  arrive(session: Session): void {
    const { host } = this;
    const { store, widget } = host;
    const guest = guestOf(store);
    if (guest && guest.id !== session.id) {
      keepWaitingGuest(store, guest, session.id);
      takeSession(store, session);
      widget.focusOn('.arrival');
    } else void replaceSession(store, session);
    widget.announce(`${host.words(account)('playingAs')} ${session.name}`);
  }

  renderCodeField(): TemplateResult {
    const t = this.host.words(account);
    const field = { label: t('recoveryCode'), action: t('signIn'), literal: true };
    return this.actions.renderField('code', field, async (code, input) => {
      this.arrive(await signIn(this.host.store, code));
      input.value = '';
    });
  }

  /** A guest is named in the question that follows, and a device that can only play comes to sign in again. */
  renderWarning(): unknown {
    const { store } = this.host;
    return guestOf(store) || store.today.snapshot?.player?.playOnly ? '' : replacementWarning(this.host);
  }

  renderQuestion(): unknown {
    const { store } = this.host;
    const t = this.host.words({ ...account, ...forms });
    const guest = waitingGuest(store);
    if (!guest) return '';
    const merge = async (): Promise<void> => {
      await store.call(mergePlayer, guest.token, location.origin);
      bringBackSolves(store, guest.id);
      // Only solves were asked about, so none of the guest's tokens may go on as this player.
      await signOut({ api: store.api, token: guest.token }).catch(() => undefined);
      dropWaitingGuest(store);
      store.refreshAllTabs();
    };
    // The guest may be another person, who has no other way back.
    const cancel = async (): Promise<void> => {
      dropWaitingGuest(store);
      await replaceSession(store, guest);
    };
    return html`<div class="box arrival" tabindex="-1">
      <p role="alert">${t('bringQuestion', { guest: isolate(guest.name), name: isolate(store.player?.name ?? '') })}</p>
      <p class="quiet">${t('leaveBehindWarning', { guest: isolate(guest.name) })}</p>
      <div class="row">
        ${button(t('bringAlong'), () => this.actions.run('merge', merge), { kind: 'primary' })}
        ${button(t('leaveBehind'), () => dropWaitingGuest(store))}
        ${button(t('cancel'), () => this.actions.run('merge', cancel))}
      </div>
      ${this.actions.renderOutcome('merge')}
    </div>`;
  }
}

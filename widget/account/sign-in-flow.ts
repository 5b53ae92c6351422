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
import { account } from '../strings/en/account.ts';

/** The server names the very cause for which it refused a merge, but only in English. */
export function rewordMerge(t: Translate<typeof account>, { status, message }: ApiError): string | undefined {
  if (![403, 404, 409].includes(status ?? 0)) return undefined;
  return t.locale === 'en' ? message : `${t('cannotMerge')} (${message})`;
}

/** Signs in on the Worker's own pages. If a guest has played on this device, it first offers to bring their solves along. */
export class SignInFlow {
  private waiting: { session: Session; guest: Session } | undefined;
  private readonly actions: Actions;

  constructor(private readonly host: View) {
    this.actions = new Actions(host, (error, name) => {
      const t = host.words(account);
      if (name === 'merge') return rewordMerge(t, error);
      return error.code === 'unauthorized' ? t('badCode') : undefined;
    });
  }

  get isAsking(): boolean {
    return this.waiting !== undefined;
  }

  arrive(session: Session): void {
    const { player: guest, today } = this.host.store;
    const { playOnly, hasPasskey } = today.snapshot?.player ?? {};
    if (guest && guest.id !== session.id && !playOnly && !hasPasskey) {
      this.waiting = { session, guest };
      this.host.widget.focusOn('.arrival button');
    } else this.finish(session);
    this.host.requestUpdate();
  }

  renderCodeField(): TemplateResult {
    const t = this.host.words(account);
    const field = { label: t('recoveryCode'), action: t('signIn'), literal: true };
    return this.actions.renderField('code', field, async (code, input) => {
      this.arrive(await signIn(this.host.store, code));
      input.value = '';
    });
  }

  renderQuestion(): unknown {
    if (!this.waiting) return '';
    const t = this.host.words(account);
    const { session, guest } = this.waiting;
    const merge = async (): Promise<void> => {
      const { api } = this.host.store;
      // Only solves were asked about, so none of the guest's tokens may go on as this player.
      await mergePlayer({ api, token: session.token }, guest.token, location.origin);
      void signOut({ api, token: guest.token }).catch(() => undefined);
      this.finish(session);
    };
    return html`<div class="box arrival">
      <p role="alert">${t('bringQuestion', { guest: isolate(guest.name), name: isolate(session.name) })}</p>
      <div class="row">
        ${button(t('bringAlong'), () => this.actions.run('merge', merge), { kind: 'primary' })}
        ${button(t('leaveBehind'), () => this.finish(session))}
      </div>
      ${this.actions.renderOutcome('merge')}
    </div>`;
  }

  private finish(session: Session): void {
    const { host } = this;
    this.waiting = undefined;
    host.store.signIn(session);
    host.widget.announce(`${host.words(account)('playingAs')} ${session.name}`);
  }
}

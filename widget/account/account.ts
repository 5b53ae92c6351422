import { html, type TemplateResult } from 'lit';
import {
  deleteMe,
  exportMe,
  getMe,
  renameMe,
  replaceRecoveryCode,
  signIn,
  signOutOthers,
} from '../../shared/client/calls/players.ts';
import type { ApiError } from '../../shared/client/error.ts';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { Confirmation } from '../core/confirmation.ts';
import { button } from '../core/controls.ts';
import { download } from '../core/download.ts';
import type { SlideboardElement, Translate } from '../core/element.ts';
import { Actions } from '../core/forms.ts';
import { makeLink } from '../core/links.ts';
import { Remote } from '../core/remote.ts';
import type { StoredPlayer } from '../core/server.ts';
import { loadPlay } from '../daily/saved.ts';
import { account } from '../strings/en/account.ts';
import type { common } from '../strings/en/common.ts';
import { forms } from '../strings/en/forms.ts';

const strings = { ...account, ...forms };

/** The server names the very cause for which it refused a name, but only in English. */
export function rewordName(host: SlideboardElement, { code, message }: ApiError): string | undefined {
  if (code !== 'invalid_name') return undefined;
  return host.locale === 'en' ? message : host.words(strings)('badName');
}

/** The player's name, recovery code, sign-in and deletion. */
export class AccountView {
  private readonly actions: Actions;
  private readonly profile: Remote<void>;
  private readonly deletion: Confirmation;

  constructor(private readonly host: SlideboardElement) {
    this.actions = new Actions(host, (error, name) => this.reword(error, name));
    this.profile = new Remote(host);
    this.deletion = new Confirmation(host, 'leaving');
  }

  private get t(): Translate<typeof strings & typeof common> {
    return this.host.words(strings);
  }

  /** A page that others may frame can be dressed up to trick a click, so it holds nothing dangerous. */
  private get restricted(): boolean {
    return this.host.flag('restricted');
  }

  /** `more` comes after the player's name and code, or in the code's place if it shows that itself. */
  render(onSignIn: () => void, more: unknown, showsCode: boolean = false): TemplateResult {
    const { t } = this;
    const { player } = this.host.server;
    if (player) this.followName(player);
    return html`<section class="account" part="account" aria-label=${t('account')}>
      <h3 tabindex="-1">${t('account')}</h3>
      ${this.actions.renderOutcome('delete')}
      ${player && this.renderName(player)}
      ${player && !this.restricted ? [showsCode ? '' : this.renderCode(player), more] : ''}
      ${this.renderSignIn(onSignIn)}
      ${player && !this.restricted ? this.renderLeaving() : ''}
    </section>`;
  }

  renderName(player: StoredPlayer): TemplateResult {
    const { t } = this;
    const { server } = this.host;
    return this.actions.renderField(
      'name',
      { label: t('yourName'), action: t('saveName'), value: player.name },
      async (typed) => {
        const { name } = await server.asPlayer(() => renameMe(server, typed));
        this.update({ name });
        return t('nameSaved');
      },
    );
  }

  /** The recovery code, until the player says that they have saved it. */
  renderReminder(heading: string = this.t('keepStreak')): TemplateResult | '' {
    const { t, actions } = this;
    const { player, store } = this.host.server;
    if (this.restricted) return store.lasting ? '' : this.renderOwnPage(heading);
    const { recoveryCode, codeSaved } = player ?? {};
    if (!recoveryCode || codeSaved) return '';
    return html`<div class="box">
      <h4>${heading}</h4>
      <p class="quiet">${t('codeHelp')}</p>
      <code>${recoveryCode}</code>
      <div class="row">
        ${actions.renderCopy('reminder', recoveryCode)}${button(t('codeSaved'), () => this.update({ codeSaved: true }))}
      </div>
      ${actions.renderOutcome('reminder')}
    </div>`;
  }

  renderSignIn(onSignIn: () => void): TemplateResult {
    const { t } = this;
    const { server } = this.host;
    const field = { label: t('recoveryCode'), action: t('signIn'), literal: true };
    return html`<div class="box">
      <h4>${t('playedBefore')}</h4>
      <p class="quiet">${t('signInHelp')} ${server.player ? t('signInReplaces') : ''}</p>
      ${this.actions.renderField('code', field, async (code, input) => {
        const session = await signIn(server, code);
        const same = session.id === server.player?.id;
        if (!same) this.forgetResults();
        server.signedOut = false;
        server.player = { ...(same && server.player), ...session };
        input.value = '';
        this.host.announce(`${t('playingAs')} ${session.name}`);
        onSignIn();
      })}
    </div>`;
  }

  renderCode(
    { recoveryCode }: StoredPlayer,
    heading: string = this.t('recoveryCode'),
    name: string = 'recovery',
  ): TemplateResult {
    const { t, actions } = this;
    const { server } = this.host;
    const replace = async (): Promise<string> => {
      this.update({ ...(await server.asPlayer(() => replaceRecoveryCode(server))), codeSaved: false });
      return t('newCodeMade');
    };
    return html`<div class="box ${name}" tabindex="-1">
      <h4>${heading}</h4>
      <p class="quiet">${t(recoveryCode ? 'codeHelp' : 'noCode')}</p>
      ${recoveryCode && html`<code>${recoveryCode}</code>`}
      <div class="row">
        ${recoveryCode && actions.renderCopy(name, recoveryCode)}
        ${button(t('newCode'), () => actions.run(name, replace))}
      </div>
      ${actions.renderOutcome(name)}
    </div>`;
  }

  /** A frame without storage forgets the player and may not show their code. A sandbox also blocks the link. */
  private renderOwnPage(heading: string): TemplateResult {
    const { t, actions, host } = this;
    const league = host.option('league');
    const link = makeLink(host, '/play', {
      ...(league && { league }),
      ...(host.locale !== 'en' && { lang: host.locale }),
    });
    return html`<div class="box">
      <h4>${heading}</h4>
      <p class="quiet">${t('forgetful')}</p>
      <a href=${link} target="_blank" rel="noopener" dir="ltr">${link}</a>
      <div class="row">${actions.renderCopy('page', link)}</div>
      ${actions.renderOutcome('page')}
    </div>`;
  }

  private renderLeaving(): TemplateResult {
    const { t, actions, deletion, host } = this;
    if (deletion.asking) {
      const erase = (): Promise<void> => actions.run('delete', () => this.erase());
      return deletion.renderQuestion(t('deleteWarning'), t('deleteConfirm'), erase);
    }
    const save = async (): Promise<void> =>
      download('slideboard.json', JSON.stringify(await exportMe(host.server), null, 1));
    const signOut = (): Promise<string> => signOutOthers(host.server).then(() => t('othersSignedOut'));
    return html`<div class="row">
        ${button(t('exportMe'), () => actions.run('leaving', save), { kind: 'link' })}
        ${button(t('signOutOthers'), () => actions.run('leaving', signOut), { kind: 'link' })}
        ${deletion.renderButton(t('deleteMe'))}
      </div>
      ${actions.renderOutcome('leaving')}`;
  }

  /** The name may have been changed on another device. */
  private followName({ id }: StoredPlayer): void {
    const { server } = this.host;
    this.profile.get(id, async () => {
      const { name } = await getMe(server);
      if (server.player?.id === id && server.player.name !== name) this.update({ name });
    });
  }

  private async erase(): Promise<string> {
    const { server } = this.host;
    await deleteMe(server);
    this.deletion.asking = false;
    for (const key of server.store.keys('')) server.store.set(key);
    this.host.focusOn('.account h3');
    return this.t('deleted');
  }

  /** Finished games were the last player's. One in progress, or a solve that waits, goes to the new one. */
  private forgetResults(): void {
    const { store } = this.host.server;
    const waiting = store.keys('solve:').length > 0;
    for (const difficulty of DIFFICULTIES) {
      store.set(`result:${difficulty}`);
      if (!waiting && loadPlay(store, difficulty)?.game.state !== 'playing') store.set(`game:${difficulty}`);
    }
  }

  private update(changes: Partial<StoredPlayer>): void {
    const { server } = this.host;
    server.player &&= { ...server.player, ...changes };
  }

  private reword(error: ApiError, name: string): string | undefined {
    if (error.code !== 'unauthorized') return rewordName(this.host, error);
    return this.t(name === 'code' ? 'badCode' : 'tokenGone');
  }
}

import { html, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { getLinkOwner, signInByLink } from '../../shared/client/calls/sign-in.ts';
import { isolate } from '../../shared/text.ts';
import { TapGuard } from './tap-guard.ts';
import '../../widget/account/account.ts';
import { SignInFlow } from '../../widget/account/sign-in-flow.ts';
import { button, notice } from '../../widget/core/controls.ts';
import { define } from '../../widget/core/define.ts';
import { Listener } from '../../widget/core/listener.ts';
import { Load } from '../../widget/core/load.ts';
import { statusBox } from '../../widget/core/status.ts';
import { TodayLoad } from '../../widget/core/today-load.ts';
import { View } from '../../widget/core/view.ts';
import { Actions } from '../../widget/forms/actions.ts';
import formStyles from '../../widget/forms/forms.css';
import { account } from '../../widget/strings/en/account.ts';
import { forms } from '../../widget/strings/en/forms.ts';
import { signIn } from '../../widget/strings/en/signIn.ts';
import './consent.ts';
import './devices.ts';
import './links.ts';
import { makePasskey, rewordPasskey, signInByPasskey } from './passkeys.ts';
import './passkeys.ts';
import styles from './page.css';
import { OpenerSite } from './site.ts';

const strings = { ...account, ...signIn, ...forms };
const intent = new URLSearchParams(location.search).get('intent');

/** Takes a link's code out of the address, where a reload or the history would find it. */
function takeLinkCode(): string | undefined {
  const code = new URLSearchParams(location.hash.slice(1)).get('link');
  if (code) history.replaceState(null, '', location.pathname + location.search);
  return code ?? undefined;
}

/** `/account`, as a page and as the window that a site opens. It shows one question at a time. */
class AccountPageView extends View {
  static override styles = [formStyles, styles];

  @state() private linkCode = takeLinkCode();
  /** The site has been answered, or told nothing. */
  @state() private isSiteDone = false;
  @state() private hasKeptStreak = false;

  private readonly today = new TodayLoad(this);
  private readonly site = new OpenerSite(this);
  private readonly tapGuard = new TapGuard(this);
  private readonly signInFlow = new SignInFlow(this);
  private readonly actions = new Actions(this, (error, name) => {
    const t = this.words(strings);
    return name === 'link' ? (error.status === 401 ? t('badLink') : undefined) : rewordPasskey(t, error);
  });
  private readonly linkOwner = new Load(this, {
    args: () => (this.linkCode ? [this.linkCode] : undefined),
    fetch: ([code]) => getLinkOwner(this.store, code),
  });

  constructor() {
    super();
    new Listener(this, window, 'hashchange', () => {
      this.linkCode = takeLinkCode();
    });
  }

  protected override render(): unknown {
    const t = this.words(strings);
    const { site, signInFlow, today, store, linkCode } = this;
    if (!today.snapshot || site.loading) return statusBox(t, site.loading ?? today);
    if (signInFlow.isAsking) return signInFlow.renderQuestion();
    if (linkCode) return this.renderLink(linkCode);
    const { player } = today.snapshot;
    // After a sign-in, the server has yet to say what the new token may do.
    if (store.player && !player) return statusBox(t, today);
    if (!player || player.playOnly)
      return [intent === 'sign-in' ? '' : this.renderKeep(), this.renderSignIn()];
    if (!site.origin || site.playerId === player.id || this.isSiteDone) return this.renderAccount();
    const onDone = ({ detail: isAllowed }: CustomEvent<boolean>): void => {
      this.isSiteDone = true;
      if (!isAllowed || intent === 'sign-in') close();
    };
    return html`<slideboard-consent .site=${site} @done=${onDone}></slideboard-consent>`;
  }

  private renderLink(code: string): unknown {
    const t = this.words(strings);
    const { value: owner, error } = this.linkOwner;
    const dismiss = button(t(owner ? 'cancel' : 'close'), () => {
      this.linkCode = undefined;
    });
    if (error?.status === 401)
      return html`<div class="box"><p role="alert">${t('badLink')}</p>${dismiss}</div>`;
    if (!owner) return statusBox(t, this.linkOwner);
    const accept = async (): Promise<void> => {
      this.signInFlow.arrive(await signInByLink(this.store, code));
      this.linkCode = undefined;
    };
    return html`<h2>${t('linkQuestion', { name: isolate(owner.name) })}</h2>
      <p>${t('linkCaution')}</p>
      <div class="row">${button(t('signIn'), () => this.actions.run('link', accept), { kind: 'primary', disabled: !this.tapGuard.isReady })}${dismiss}</div>
      ${this.actions.renderOutcome('link')}`;
  }

  /** For the guest of the site that opened this window. */
  private renderKeep(): unknown {
    const t = this.words(strings);
    const { guest } = this.site;
    if (!guest) return '';
    const keep = async (): Promise<void> => {
      await makePasskey(this.store, guest.token);
      this.hasKeptStreak = true;
    };
    return html`<h2>${t('keepStreakOf', { name: isolate(guest.name) })}</h2>
      <p>${t('passkeyHelp')}</p>
      <p class="quiet">${t('firstPasskey')}</p>
      ${button(t('makePasskey'), () => this.actions.run('keep', keep), { kind: 'primary' })}
      ${this.actions.renderOutcome('keep')}
      ${button(t('withoutPasskey'), () => this.store.signIn(guest), { kind: 'link' })}`;
  }

  private renderSignIn(): TemplateResult {
    const t = this.words(strings);
    const { actions, signInFlow } = this;
    const usePasskey = async (): Promise<void> => signInFlow.arrive(await signInByPasskey(this.store));
    return html`<div class="box">
      <h2>${t('playedBefore')}</h2>
      ${button(t('signInByPasskey'), () => actions.run('passkey', usePasskey), { kind: this.site.guest && intent !== 'sign-in' ? '' : 'primary' })}
      ${actions.renderOutcome('passkey')}
      <p class="quiet">${t('otherWaysIn')}</p>
      ${signInFlow.renderCodeField()}
    </div>`;
  }

  private renderAccount(): TemplateResult {
    const t = this.words(strings);
    const done = notice(html`<b>${t('streakKept')}</b>`, button(t('backToGame'), close, { kind: 'primary' }));
    return html`${this.hasKeptStreak ? done : ''}
      <h2><bdi>${this.store.player?.name}</bdi></h2>
      <slideboard-passkeys></slideboard-passkeys>
      <slideboard-links></slideboard-links>
      <slideboard-devices></slideboard-devices>
      <slideboard-account .signIn=${this.renderSignIn()}></slideboard-account>
      <p class="quiet">${t('playerId')} <code>${this.store.player?.id}</code></p>
      ${opener && !this.hasKeptStreak ? button(t('backToGame'), close) : ''}`;
  }
}

define('slideboard-account-page-view', AccountPageView);

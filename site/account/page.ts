import { html, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { createLink, getLinkOwner, signInByLink } from '../../shared/client/calls/sign-in.ts';
import { isolate } from '../../shared/text.ts';
import { TapGuard } from './tap-guard.ts';
import '../../widget/account/account.ts';
import { guestOf, replacementWarning, SignInFlow } from '../../widget/account/sign-in-flow.ts';
import { signOutHere } from '../../widget/account/sign-out.ts';
import { signedOutNotice } from '../../widget/account/signed-out.ts';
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
import { askForPasskey, makePasskey, rewordPasskey, signInByPasskey } from './passkeys.ts';
import './passkeys.ts';
import styles from './page.css';
import { takeRelayedPasskey, UnaskedPasskey } from './relay.ts';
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
  /** Says that the player has signed out or is deleted, until the next one is here. */
  @state() private farewell: string | undefined;
  /** A passkey that has signed at another address, until the server has answered it. */
  @state() private relayed = takeRelayedPasskey();

  private readonly today = new TodayLoad(this);
  private readonly site = new OpenerSite(this);
  private readonly tapGuard = new TapGuard(this);
  private readonly signInFlow = new SignInFlow(this);
  private readonly actions = new Actions(this, (error, name) => {
    const t = this.words(strings);
    if (error instanceof UnaskedPasskey) return t('relayUnasked');
    if (name.startsWith('link ')) return error.status === 401 ? t('badLink') : undefined;
    return name === 'guest' ? undefined : rewordPasskey(t, error, name === 'keep' ? 'making' : 'using');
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
    new Listener(this, this, 'farewell', ({ detail }: CustomEvent<string>) => {
      this.farewell = detail;
      this.hasKeptStreak = false;
      this.widget.focusOn('.farewell', { scroll: true });
    });
  }

  protected override willUpdate(): void {
    if (this.store.player) this.farewell = undefined;
  }

  /** Signing in needs to know who plays here so far, and so waits for today. */
  protected override updated(): void {
    const { relayed, store } = this;
    if (!relayed || !this.today.snapshot) return;
    void this.actions.run('passkey', async () => {
      try {
        this.signInFlow.arrive(await signInByPasskey(store, relayed()));
      } finally {
        this.relayed = undefined;
      }
    });
  }

  protected override render(): unknown {
    const t = this.words(strings);
    const { site, signInFlow, today, store, linkCode } = this;
    if (!today.snapshot || site.loading || this.relayed) return statusBox(t, site.loading ?? today);
    if (signInFlow.isAsking) return signInFlow.renderQuestion();
    if (linkCode) return this.renderLink(linkCode);
    const { player } = today.snapshot;
    // After a sign-in, the server has yet to say what the new token may do.
    if (store.player && !player) return statusBox(t, today);
    if (!player || player.playOnly) return this.renderEntrance();
    if (!site.origin || site.playerId === player.id || this.isSiteDone) return this.renderAccount();
    const onDone = ({ detail: isAllowed }: CustomEvent<boolean>): void => {
      this.isSiteDone = true;
      if (!isAllowed || intent === 'sign-in') close();
    };
    return html`<slideboard-consent .site=${site} @done=${onDone}></slideboard-consent>`;
  }

  /** For a device that nobody is signed in on, or that can only play. */
  private renderEntrance(): unknown[] {
    const t = this.words(strings);
    const { farewell } = this;
    const { player } = this.store;
    return [
      farewell && html`<p class="box farewell" role="status" tabindex="-1"><b>${farewell}</b></p>`,
      intent === 'sign-in' || farewell ? '' : this.renderKeep(),
      player ? html`<h2><bdi>${player.name}</bdi></h2><p>${t('playOnlyDevice')}</p>` : signedOutNotice(this),
      this.today.snapshot?.player?.hasPasskey ? html`<p role="status">${t('passkeySaved')}</p>` : '',
      this.renderSignIn(),
      player && signOutHere,
    ];
  }

  private renderLink(code: string): unknown {
    const t = this.words(strings);
    const { value: owner, error } = this.linkOwner;
    const { player } = this.today.snapshot ?? {};
    const isOwn = !!owner && owner.id === player?.id;
    const isNeeded = owner && (!isOwn || player?.playOnly);
    const guest = guestOf(this.store);
    const dismiss = button(t(isNeeded ? 'cancel' : 'close'), () => {
      this.linkCode = undefined;
    });
    if (error?.status === 401)
      return html`<div class="box"><p role="alert">${t('badLink')}</p>${dismiss}</div>`;
    if (!owner) return statusBox(t, this.linkOwner);
    if (!isNeeded)
      return html`<div class="box"><p role="status">${t('linkNotNeeded', { name: isolate(owner.name) })}</p>${dismiss}</div>`;
    const whoLeaves = guest
      ? html`<p class="quiet">${t('linkHasGuest', { guest: isolate(guest.name) })}</p>`
      : replacementWarning(this);
    const accept = async (): Promise<void> => {
      this.signInFlow.arrive(await signInByLink(this.store, code));
      this.linkCode = undefined;
    };
    return html`<h2>${t('linkQuestion', { name: isolate(owner.name) })}</h2>
      <p>${t('linkCaution')}</p>
      ${isOwn ? '' : whoLeaves}
      <div class="row">${button(t('signIn'), () => this.actions.run(`link ${code}`, accept), { kind: 'primary', disabled: !this.tapGuard.isReady })}${dismiss}</div>
      ${this.actions.renderOutcome(`link ${code}`)}`;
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
    // A session of its own, so that ending this one never signs the site out.
    const goOn = async (): Promise<void> => {
      const { code } = await createLink({ api: this.store.api, token: guest.token });
      this.signInFlow.arrive(await signInByLink(this.store, code));
    };
    return html`<h2>${t('keepStreakOf', { name: isolate(guest.name) })}</h2>
      <p>${t('passkeyHelp')}</p>
      <p class="quiet">${t('firstPasskey')}</p>
      ${button(t('makePasskey'), () => this.actions.run('keep', keep), { kind: 'primary' })}
      ${this.actions.renderOutcome('keep')}
      ${button(t('withoutPasskey'), () => this.actions.run('guest', goOn), { kind: 'link' })}
      ${this.actions.renderOutcome('guest')}`;
  }

  private renderSignIn(): TemplateResult {
    const t = this.words(strings);
    const { actions, signInFlow } = this;
    const usePasskey = async (): Promise<void> =>
      signInFlow.arrive(await signInByPasskey(this.store, await askForPasskey(this.store)));
    return html`<div class="box">
      <h2>${t('playedBefore')}</h2>
      ${button(t('signInByPasskey'), () => actions.run('passkey', usePasskey), { kind: this.site.guest && intent !== 'sign-in' ? '' : 'primary' })}
      ${actions.renderOutcome('passkey')}
      <slideboard-other-addresses></slideboard-other-addresses>
      <p class="quiet">${t('otherWaysIn')}</p>
      ${signInFlow.renderCodeField()}
      ${signInFlow.renderWarning()}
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

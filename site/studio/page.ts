import { html, LitElement, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import type { EditionSettings } from '../../shared/contract/editions.ts';
import { choices, onSubmit } from '../admin/controls.ts';
import { dropRepeatedClick } from '../admin/question.ts';
import { Webhooks } from '../admin/webhooks.ts';
import { EngagementPanel } from '../engagement/panel.ts';
import { Calendar } from './calendar.ts';
import { ContestResults } from './contest.ts';
import { ignoreStrayDrop } from './drop.ts';
import { renderEmbedding } from './embedding.ts';
import { Keys } from './keys.ts';
import { Leaders } from './leaders.ts';
import { ReaderPanel } from './reader.ts';
import { ReaderLists } from './readers.ts';
import { EditorSession } from './session.ts';
import { Settings } from './settings.ts';

const TABS = [
  'calendar',
  'settings',
  'embed',
  'players',
  'contest',
  'engagement',
  'webhooks',
  'keys',
] as const;
type Tab = (typeof TABS)[number];

/** An editor's page: a tab for each tool, and beside them the player who was opened. */
export class StudioPage extends LitElement {
  @state() private tab: Tab = 'calendar';

  private readonly session = new EditorSession(this);
  private readonly calendar = new Calendar(this.session);
  private readonly settings = new Settings(this.session);
  private readonly engagement = new EngagementPanel(this.session, 'editor', () => this.tab === 'engagement');
  private readonly keys = new Keys(this.session);
  private readonly webhooks = new Webhooks(
    this.session,
    () => !!this.session.token && this.tab === 'webhooks',
  );
  private readonly reader = new ReaderPanel(this.session);
  private readonly leaders = new Leaders(this.session, this.reader.open, () => this.tab === 'players');
  private readonly readers = new ReaderLists(this.session, this.reader.open, () => this.tab === 'players');
  private readonly contest = new ContestResults(this.session, this.reader.open, () => this.tab === 'contest');

  override connectedCallback(): void {
    super.connectedCallback();
    this.parentElement?.addEventListener('click', dropRepeatedClick, { capture: true });
    window.addEventListener('dragover', ignoreStrayDrop);
    window.addEventListener('drop', ignoreStrayDrop);
    window.addEventListener('beforeunload', (event) => {
      if ([this.calendar, this.settings, this.keys].some((tool) => tool.hasUnsaved)) event.preventDefault();
    });
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override render(): TemplateResult {
    const { session } = this;
    return html`${session.token ? '' : this.renderSignIn()}${session.settings && this.renderTools(session.settings)}${session.renderOutcome()}`;
  }

  private renderSignIn(): TemplateResult {
    const signIn = async (key: string): Promise<undefined> => {
      await this.session.signIn(key);
      await this.updateComplete;
      this.querySelector('h1')?.focus();
    };
    return html`<section class="card sign-in">
      <h1>Studio</h1>
      <form class="row" @submit=${onSubmit(({ key = '' }) => this.session.run(() => signIn(key)))}>
        <label class="grow">Editor key<input name="key" type="password" autocomplete="current-password" required></label>
        <button class="primary">Sign in</button>
      </form>
      <p class="quiet">${
        this.session.settings
          ? 'Sign in with the new key, and you will find your unsaved changes as you left them.'
          : 'Whoever runs this site gives you the key. This page forgets it when you reload or leave.'
      }</p>
    </section>`;
  }

  private renderTools(settings: EditionSettings): TemplateResult {
    const { session } = this;
    const refresh = (): Promise<void> =>
      session.run(async () => {
        await session.sendForSettings('GET', '/settings');
        session.refresh();
        return undefined;
      });
    const choose = (tab: Tab): void => {
      this.tab = tab;
      this.reader.show(undefined);
      if (tab === 'calendar') session.refresh();
    };
    const tools: Record<Tab, unknown> = {
      calendar: this.calendar.render(settings),
      settings: this.settings.render(settings),
      embed: renderEmbedding(session, settings),
      players: [this.leaders.render(), this.readers.render()],
      contest: this.contest.render(settings),
      engagement: this.engagement.render(),
      webhooks: this.webhooks.render(),
      keys: this.keys.render(settings),
    };
    // Every tool stays in the page, so that what was typed outlasts a look at another, and a replaced key.
    return html`<div class="stack" ?hidden=${!session.token}>
      <header class="row">
        <h1 class="grow" tabindex="-1"><bdi>${settings.title}</bdi></h1>
        <button class="link" @click=${refresh}>Refresh</button>
        <button class="link" @click=${() => location.reload()}>Sign out</button>
      </header>
      ${choices('Tool', TABS, this.tab, choose)}
      <div class="desk">
        <div class="tools">${TABS.map((tab) => html`<div ?hidden=${tab !== this.tab}>${tools[tab]}</div>`)}</div>
        ${this.reader.render()}
      </div>
    </div>`;
  }
}

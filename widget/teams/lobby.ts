import { html, type TemplateResult } from 'lit';
import { getGames, getGamesStatus, getMyGames } from '../../shared/client/calls/games.ts';
import type { AccountView } from '../account/account.ts';
import { button } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Actions } from '../core/forms.ts';
import { Remote } from '../core/remote.ts';
import { renderScreen } from '../core/screen.ts';
import type { StoredPlayer } from '../core/server.ts';
import { InboxView } from './inbox.ts';
import { Lists } from './lists.ts';
import { NewGame } from './new-game.ts';
import { Poll } from './poll.ts';
import type { Ways } from './ways.ts';
import { wordsOf } from './words.ts';

const POLL_MS = 30_000;

/** The screen outside a game: the lists, the inbox, the player, and the way to a new game. */
export class Lobby {
  private form: NewGame | undefined;
  /** What the status route last said, to tell when there is news. */
  private waiting: string | undefined;
  private readonly actions: Actions;
  private readonly inbox: InboxView;
  private readonly lists: Lists;
  private readonly poll: Poll;
  private readonly rating: Remote<number | null>;

  constructor(
    private readonly host: SlideboardElement,
    private readonly account: AccountView,
    private readonly ways: Ways,
  ) {
    this.actions = new Actions(host);
    this.inbox = new InboxView(host, ways);
    this.lists = new Lists(host, ways);
    this.poll = new Poll(host, POLL_MS, this.lookForNews);
    this.rating = new Remote(host);
  }

  render(): TemplateResult {
    const { host } = this;
    const t = wordsOf(host);
    const { player } = host.server;
    if (this.form) return this.form.render();
    const rating = this.rating.get(player?.id ?? '', () => this.fetchRating());
    const heading = { title: t('teamGames'), subtitle: t('teamsTagline') };
    if (this.rating.error?.code === 'switched_off')
      return renderScreen(host, {
        ...heading,
        main: html`<p class="status" role="alert">${t('teamsOff')}</p>`,
      });
    this.poll.keepGoing();
    return renderScreen(host, {
      ...heading,
      corner: button(t('newGame'), () => this.showForm(true), { kind: 'primary compact' }),
      main: this.lists.render(),
      side: player
        ? [this.inbox.render(player.id), this.renderPlayer(player, rating)]
        : html`<h3 class="unseen">${t('you')}</h3>${this.account.renderSignIn(() => host.focusOn('h2'))}`,
    });
  }

  reload(): void {
    this.rating.retry();
  }

  close(): void {
    this.poll.stop();
  }

  private showForm(shown: boolean): void {
    const { host } = this;
    this.form = shown ? new NewGame(host, this.ways, () => this.showForm(false)) : undefined;
    host.refresh();
    host.focusOn('h2', false);
  }

  private renderPlayer(player: StoredPlayer, rating: number | null | undefined): TemplateResult {
    const { host, actions } = this;
    const t = wordsOf(host);
    return html`<section aria-label=${t('you')}>
      <h3>${t('you')}</h3>
      ${this.account.renderName(player)}
      <div class="row spread">
        <dl><dt>${t('yourRating')}</dt><dd>${rating ?? '–'}</dd></dl>
        ${rating === null ? button(t('ratingFirst'), () => this.ways.qualify()) : ''}
      </div>
      <p class="quiet">${t('ratingHelp')}</p>
      <div class="row spread">
        <dl><dt>${t('yourId')}</dt><dd class="id"><code>${player.id}</code></dd></dl>
        ${actions.renderCopy('id', player.id)}
      </div>
      <p class="quiet">${t('yourIdHelp')}</p>
      ${actions.renderOutcome('id')}${this.account.renderReminder(t('keepGames'))}
    </section>`;
  }

  /** For a newcomer there is none, and the call only finds out whether team games are switched on. */
  private async fetchRating(): Promise<number | null> {
    const { server } = this.host;
    if (!server.player) return getGames(server, { limit: 1 }).then(() => null);
    const [{ rating }] = await Promise.all([
      server.asPlayer(() => getMyGames(server, { limit: 1 })),
      this.lookForNews(),
    ]);
    return rating;
  }

  private readonly lookForNews = async (): Promise<void> => {
    const { server } = this.host;
    // A failure is left to the next look.
    const status = server.player && (await getGamesStatus(server).catch(() => undefined));
    if (!status) return;
    const [before, now] = [this.waiting, JSON.stringify(status)];
    this.waiting = now;
    if (before === undefined || before === now) return;
    this.inbox.reload();
    this.lists.reload();
  };
}

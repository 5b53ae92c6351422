import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { cache } from 'lit/directives/cache.js';
import { keyed } from 'lit/directives/keyed.js';
import { joinLeague } from '../../shared/client/calls/leagues.ts';
import type { Difficulty } from '../../shared/engine/difficulty.ts';
import { button, choices, notice } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { lazy } from '../core/lazy.ts';
import { alertBox, statusBox } from '../core/status.ts';
import { TodayLoad } from '../core/today-load.ts';
import { View } from '../core/view.ts';
import { Actions } from '../forms/actions.ts';
import formStyles from '../forms/forms.css';
import { resultOf } from '../store/snapshot.ts';
import { forms } from '../strings/en/forms.ts';
import { notices } from '../strings/en/notices.ts';
import { ranking } from '../strings/en/ranking.ts';
import styles from './ranking.css';
import './table.ts';
import type { SolveAddress, TableQuery } from './table.ts';
import { TABS, type Tab } from './tabs.ts';

const strings = { ...ranking, ...forms, ...notices };

/** The rankings that a tag offers: its league's and everyone's, by period, and the replays of their rows. */
class Rankings extends View {
  static override styles = [formStyles, styles];

  @property({ attribute: false }) difficulty: Difficulty = 'normal';
  /** By default, today. */
  @property({ attribute: false }) date?: string;
  /** Shows this ranking alone, with no choice of another. */
  @property({ attribute: false }) onlyTab?: Tab;
  @property({ attribute: false }) pageSize = 10;
  @property({ attribute: false }) isClosed = false;
  @property({ attribute: false }) isPaused = false;
  /** Fires `tab` when the player chooses another. */
  @property({ attribute: false }) tab: Tab = 'daily';
  /** Says so if the tag's league does not exist. */
  @property({ attribute: false }) tellsOfLeague = false;
  @state() private showsEveryone = false;
  @state() private watched?: SolveAddress;

  private readonly today = new TodayLoad(this, () => !!(this.widget.league || this.store.hostToken));
  private readonly actions = new Actions(this, ({ temporary, status }) =>
    temporary || status === 401 ? undefined : this.words(strings)('joinRefused'),
  );

  protected override render(): unknown {
    // The table is kept, so that closing a replay leads back to the same page of it.
    return cache(this.watched ? this.renderReplay(this.watched) : this.renderRankings());
  }

  private renderRankings(): TemplateResult {
    const t = this.words(strings);
    const { onlyTab, difficulty, date, pageSize } = this;
    const { league } = this.today;
    if (this.widget.league && !league) return statusBox(t, this.today);
    // A league that does not exist leaves everyone's rankings, unless it alone was asked for.
    if (league && !league.name && onlyTab) return alertBox(t('notFound'));
    const shownLeague = league?.name && !this.showsEveryone ? league.id : undefined;
    const query: TableQuery = { tab: onlyTab ?? this.tab, difficulty, date, league: shownLeague, pageSize };
    const table = html`<slideboard-ranking-table .query=${query} .isClosed=${this.isClosed} .isPaused=${this.isPaused}
      @watch=${({ detail }: CustomEvent<SolveAddress>) => this.watch(detail)}></slideboard-ranking-table>`;
    return html`${league?.name === null && this.tellsOfLeague ? notice(t('noSuchLeague')) : ''}
      ${league?.name && !onlyTab ? this.renderScopes(league.name) : ''}
      ${onlyTab ? '' : this.renderTabs()}
      ${shownLeague && this.renderJoin(shownLeague)}
      ${keyed(JSON.stringify(query), table)}`;
  }

  private renderScopes(leagueName: string): TemplateResult {
    const t = this.words(strings);
    const label = (everyone: boolean): unknown => (everyone ? t('everyone') : html`<bdi>${leagueName}</bdi>`);
    return choices(t('rankingScope'), [false, true], this.showsEveryone, label, (everyone) => {
      this.showsEveryone = everyone;
    });
  }

  private renderTabs(): TemplateResult {
    const t = this.words(strings);
    return choices(t('rankingChoice'), Object.keys(TABS) as Tab[], this.tab, t, (tab) => {
      this.tab = tab;
      this.notify('tab', tab);
    });
  }

  /** For a player who has solved today's puzzle, but not in this league. */
  private renderJoin(league: string): unknown {
    const { store, actions } = this;
    const { snapshot } = this.today;
    const puzzle = snapshot?.puzzles.find(
      ({ difficulty, date }) =>
        (store.edition || difficulty === this.difficulty) && date === (this.date ?? date),
    );
    if (!snapshot || !puzzle || !resultOf(snapshot, puzzle.id)?.rank) return '';
    const place = snapshot.places.find(({ id, puzzleId }) => id === league && puzzleId === puzzle.id);
    if (!place || place.rank || place.membership === 'removed') return '';
    const join = async (): Promise<void> => {
      await store.call(joinLeague, league, { edition: store.edition?.id });
      store.refreshAllTabs();
    };
    return [
      button(this.words(strings)('joinWithSolve'), () => actions.run('join', join), { kind: 'primary join' }),
      actions.renderOutcome('join'),
    ];
  }

  private renderReplay({ puzzleId, playerId }: SolveAddress): TemplateResult {
    const view = html`<slideboard-replay-view .puzzleId=${puzzleId} .playerId=${playerId}></slideboard-replay-view>`;
    return html`${button(this.words(strings)('close'), () => this.watch(undefined), { kind: 'close' })}
      ${keyed(this.watched, lazy('replay', view))}`;
  }

  private watch(solve: SolveAddress | undefined): void {
    this.watched = solve;
    this.widget.focusOn(solve ? '.close' : 'h2');
  }
}

define('slideboard-rankings', Rankings);

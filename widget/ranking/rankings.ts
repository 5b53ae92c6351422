import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { cache } from 'lit/directives/cache.js';
import { keyed } from 'lit/directives/keyed.js';
import type { TodaysPuzzle } from '../../shared/contract/today.ts';
import type { Difficulty } from '../../shared/engine/difficulty.ts';
import { button, choices, notice } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { lazy } from '../core/lazy.ts';
import { alertBox, statusBox } from '../core/status.ts';
import { TodayLoad } from '../core/today-load.ts';
import { View } from '../core/view.ts';
import formStyles from '../forms/forms.css';
import { offerToJoin } from '../leagues/joining.ts';
import { friendsOf, listOf } from '../store/lists.ts';
import { resultOf } from '../store/snapshot.ts';
import { forms } from '../strings/en/forms.ts';
import { notices } from '../strings/en/notices.ts';
import { ranking } from '../strings/en/ranking.ts';
import styles from './ranking.css';
import './table.ts';
import type { SolveAddress, TableQuery } from './table.ts';
import { TABS, type Tab } from './tabs.ts';

const strings = { ...ranking, ...forms, ...notices };

/** Whose ranking it is: a league's, the friends', or that of all. */
interface Scope {
  label: string;
  league?: string;
  among?: 'friends';
}

const keyOf = ({ league, among }: Scope): string => `${league} ${among}`;

/** The rankings that a tag offers: those of friends, leagues and all players, by period, and the replays of their rows. */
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
  @state() private chosenScope?: string;
  /** By default people, or everyone for a player who is set apart. */
  @state() private among?: 'people' | 'everyone';
  @state() private watched?: SolveAddress;

  private readonly today = new TodayLoad(this, () => !!(this.widget.league || this.store.token));

  protected override render(): unknown {
    // The table is kept, so that closing a replay leads back to the same page of it.
    return cache(this.watched ? this.renderReplay(this.watched) : this.renderRankings());
  }

  private get todaysPuzzle(): TodaysPuzzle | undefined {
    return this.today.snapshot?.puzzles.find(
      ({ difficulty, date }) =>
        (this.store.edition || difficulty === this.difficulty) && date === (this.date ?? date),
    );
  }

  /** The first is shown until the player chooses. A tag that is for one ranking of a league offers no other. */
  private get scopes(): Scope[] {
    const t = this.words(strings);
    const { league, snapshot } = this.today;
    const named = league?.name ? [{ league: league.id, label: league.name }] : [];
    if (this.onlyTab && named[0]) return named;
    const friends: Scope[] = friendsOf(this.store).total ? [{ among: 'friends', label: t('friends') }] : [];
    const own = listOf(snapshot?.player?.leagues).flatMap(({ id, name }) =>
      id === league?.id ? [] : { league: id, label: name },
    );
    const all = { label: t('everyone') };
    return [...named, ...(this.todaysPuzzle?.contest ? [all, ...friends] : [...friends, all]), ...own];
  }

  private renderRankings(): TemplateResult {
    const t = this.words(strings);
    const { onlyTab, difficulty, date, pageSize, today } = this;
    const { league, snapshot } = today;
    if (this.widget.league ? !league : this.store.player && !snapshot && !today.error)
      return statusBox(t, today);
    // A league that does not exist leaves everyone's rankings, unless it alone was asked for.
    if (league && !league.name && onlyTab) return alertBox(t('notFound'));
    const { scopes } = this;
    const scope = scopes.find((one) => keyOf(one) === this.chosenScope) ?? scopes[0];
    const tab = onlyTab ?? this.tab;
    const usual = this.among ?? (snapshot?.player?.setApart ? 'everyone' : 'people');
    const among = scope?.among ?? usual;
    const query: TableQuery = { tab, difficulty, date, league: scope?.league, among, pageSize };
    const chooseAmong = ({ detail }: CustomEvent<'people' | 'everyone'>): void => {
      this.among = detail;
      this.widget.focusOn('h2');
    };
    const table = html`<slideboard-ranking-table .query=${query} .isClosed=${this.isClosed} .isPaused=${this.isPaused}
      @among=${chooseAmong} @watch=${({ detail }: CustomEvent<SolveAddress>) => this.watch(detail)}></slideboard-ranking-table>`;
    const chooseScope = (chosen: Scope | undefined): void => {
      this.chosenScope = chosen && keyOf(chosen);
    };
    return html`${league?.name === null && this.tellsOfLeague ? notice(t('noSuchLeague')) : ''}
      ${scopes[1] ? html`<div class="scopes">${choices(t('rankingScope'), scopes, scope, (one) => html`<bdi>${one?.label}</bdi>`, chooseScope)}</div>` : ''}
      ${onlyTab ? '' : this.renderTabs()}
      ${tab === 'rating' ? html`<p class="quiet">${t('ratingLine')}</p>` : ''}
      ${scope?.league === league?.id ? this.renderJoin() : ''}
      ${keyed(JSON.stringify(query), table)}`;
  }

  private renderTabs(): TemplateResult {
    const t = this.words(strings);
    return choices(t('rankingChoice'), Object.keys(TABS) as Tab[], this.tab, t, (tab) => {
      this.tab = tab;
      this.notify('tab', tab);
    });
  }

  private renderJoin(): unknown {
    const { snapshot, league } = this.today;
    const puzzle = this.todaysPuzzle;
    return offerToJoin(league, snapshot && puzzle && resultOf(snapshot, puzzle.id));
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

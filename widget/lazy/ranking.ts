import { html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { getDailyPuzzle } from '../../shared/client/calls/daily.ts';
import type { Difficulty } from '../../shared/engine/difficulty.ts';
import { formatDate } from '../core/dates.ts';
import { define } from '../core/define.ts';
import { Load } from '../core/load.ts';
import { View } from '../core/view.ts';
import '../ranking/rankings.ts';
import type { Tab } from '../ranking/tabs.ts';
import { ranking as strings } from '../strings/en/ranking.ts';

/** The inside of `<slideboard-ranking>`. */
class RankingView extends View {
  @property({ attribute: false }) onlyTab?: Tab;
  @property({ attribute: false }) difficulty: Difficulty = 'normal';
  @property({ attribute: false }) date?: string;
  @property({ attribute: false }) pageSize = 10;
  /** What is wrong with the tag's attributes, in English. */
  @property({ attribute: false }) mistake?: string;

  /** Only a past day's puzzle can be closed. */
  private readonly puzzle = new Load(this, {
    args: () =>
      this.date && (this.onlyTab ?? 'daily') === 'daily' ? [this.date, this.difficulty] : undefined,
    fetch: ([date, difficulty]) => getDailyPuzzle(this.store, { date, difficulty }),
    revision: () => this.store.revision,
  });

  protected override render(): TemplateResult {
    const { onlyTab, difficulty, date, mistake } = this;
    const t = this.words(strings);
    const isDaily = !onlyTab || onlyTab === 'daily' || onlyTab === 'fastest';
    const about = [
      onlyTab && t(onlyTab),
      isDaily && t(difficulty),
      date && Date.parse(date) && formatDate(date, t.locale, { dateStyle: 'long' }),
    ];
    const rankings = html`<slideboard-rankings .onlyTab=${onlyTab} .difficulty=${difficulty} .date=${date}
      .pageSize=${this.pageSize} .isClosed=${!!this.puzzle.value?.closed}></slideboard-rankings>`;
    return html`<div class="contents ranking">
      <header part="header"><div>
        <h2 tabindex="-1">${t('rankings')}</h2><p class="quiet">${about.filter(Boolean).join(' · ')}</p>
      </div></header>
      ${mistake ? html`<div class="status"><p role="alert" lang="en" dir="ltr">${mistake}</p></div>` : rankings}
    </div>`;
  }
}

define('slideboard-ranking-view', RankingView);

import { html, type TemplateResult } from 'lit';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { formatDate } from '../core/dates.ts';
import type { SlideboardElement } from '../core/element.ts';
import type { Tab } from '../ranking/ranking.ts';
import { RankingsView } from '../ranking/rankings.ts';
import { ranking as strings } from '../strings/en/ranking.ts';

/** A page is read two at a time, and the API gives 100 entries at most. */
const MOST_ROWS = 50;

/** `<slideboard-ranking>`: one ranking, or with no `period` a choice of them all. */
export default class Ranking {
  private readonly rankings: RankingsView;

  constructor(private readonly host: SlideboardElement) {
    this.rankings = new RankingsView(host);
  }

  private get only(): Tab | undefined {
    const period = this.host.choice('period', ['daily', 'weekly', 'monthly', 'all-time']);
    if (period === 'all-time') return 'allTime';
    return (period ?? 'daily') === 'daily' && this.host.choice('by', ['time']) ? 'fastest' : period;
  }

  render(): TemplateResult {
    const { host, only } = this;
    const t = host.words(strings);
    const difficulty = host.choice('difficulty', DIFFICULTIES) ?? 'normal';
    const date = host.option('date') || undefined;
    const size = Math.min(Math.max(Math.floor(Number(host.option('limit'))) || 10, 1), MOST_ROWS);
    const isDaily = !only || only === 'daily' || only === 'fastest';
    const about = [
      only && t(only),
      isDaily && t(difficulty),
      date && formatDate(date, host.locale, { dateStyle: 'long' }),
    ];
    return html`<div class="contents ranking">
      <header part="header"><div>
        <h2 tabindex="-1">${t('rankings')}</h2><p class="quiet">${about.filter(Boolean).join(' · ')}</p>
      </div></header>
      ${this.rankings.render({ difficulty, date, only, size })}
    </div>`;
  }
}

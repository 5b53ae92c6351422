import { html, type TemplateResult } from 'lit';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { formatDate } from '../core/dates.ts';
import type { SlideboardElement } from '../core/element.ts';
import type { Tab } from '../ranking/ranking.ts';
import { RankingsView } from '../ranking/rankings.ts';
import { pageSize } from '../ranking/size.ts';
import { ranking as strings } from '../strings/en/ranking.ts';

const CHOICES = {
  period: ['daily', 'weekly', 'monthly', 'all-time'],
  by: ['moves', 'time'],
  difficulty: DIFFICULTIES,
} as const;

/** `<slideboard-ranking>`: one ranking, or with no `period` a choice of them all. */
export default class Ranking {
  private readonly rankings: RankingsView;

  constructor(private readonly host: SlideboardElement) {
    this.rankings = new RankingsView(host);
  }

  private get only(): Tab | undefined {
    const period = this.host.choice('period', CHOICES.period);
    if (period === 'all-time') return 'allTime';
    return (period ?? 'daily') === 'daily' && this.host.choice('by', ['time']) ? 'fastest' : period;
  }

  /** For the site's owner: a misspelt word would otherwise show another ranking than the one meant. */
  private get mistake(): string | undefined {
    const { host } = this;
    const wrong = Object.entries(CHOICES).find(
      ([name, words]) => host.option(name) && !host.choice(name, words),
    );
    return wrong && `${wrong[0]}="${host.option(wrong[0])}" is not one of: ${wrong[1].join(', ')}.`;
  }

  render(): TemplateResult {
    const { host, only } = this;
    const t = host.words(strings);
    const difficulty = host.choice('difficulty', DIFFICULTIES) ?? 'normal';
    const date = host.option('date') || undefined;
    const { mistake } = this;
    const isDaily = !only || only === 'daily' || only === 'fastest';
    const about = [
      only && t(only),
      isDaily && t(difficulty),
      date && Date.parse(date) && formatDate(date, host.locale, { dateStyle: 'long' }),
    ];
    return html`<div class="contents ranking">
      <header part="header"><div>
        <h2 tabindex="-1">${t('rankings')}</h2><p class="quiet">${about.filter(Boolean).join(' · ')}</p>
      </div></header>
      ${mistake ? html`<div class="status"><p role="alert" lang="en" dir="ltr">${mistake}</p></div>` : this.rankings.render({ difficulty, date, only, size: pageSize(host) })}
    </div>`;
  }
}

import { html, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import type { Editions } from '../../../shared/contract/editions.ts';
import type { Engagement as Report } from '../../../shared/contract/engagement.ts';
import { button, choices, figures } from '../../../widget/core/controls.ts';
import { Panel } from '../panel.ts';
import { capitalise, nameDay } from '../words.ts';
import { renderChart } from './chart.ts';
import { chartsOf, totalsOf } from './figures.ts';

const DAYS = { week: 7, quarter: 91 };

function hasPlayers({ days }: Report): boolean {
  return days.some(({ started }) => started > 0);
}

/** Who plays and who comes back. */
export class Engagement extends Panel {
  /** At their own desk, the operator can choose any edition. */
  @state() private edition: string | undefined;
  private readonly report = this.load(
    () => [DAYS[this.period], this.edition],
    ([days, edition]) => this.scope.get<Report>('/engagement', { days, edition }),
  );
  private readonly editions = this.load(
    () => (this.scope.edition ? undefined : []),
    () => this.scope.get<Editions>('/editions'),
  );

  private get period(): keyof typeof DAYS {
    return this.place.period === 'quarter' ? 'quarter' : 'week';
  }

  protected override render(): TemplateResult {
    const { value: report, error } = this.report;
    const isMain = !this.scope.edition && !this.edition;
    const charts = report && !error && hasPlayers(report) ? chartsOf(report.days, isMain) : [];
    const chooseEdition = (id: string): void => {
      this.edition = id || undefined;
    };
    return html`<div id="engagement">
      <section class="card">
        <div class="heading"><h2>Engagement</h2>
          ${choices('Period', Object.keys(DAYS), this.period, capitalise, (period) => this.go({ period }))}</div>
        ${this.scope.edition ? '' : this.editionField(this.editions, this.edition ?? '', chooseEdition)}
        ${this.renderLoad(this.report, (loaded) => this.renderSummary(loaded))}
      </section>
      ${charts.map((chart) => renderChart(chart, report?.days.map(({ date }) => date) ?? []))}
    </div>`;
  }

  private renderSummary(report: Report): TemplateResult {
    const { days, pending } = report;
    const [first, last] = [days[0]?.date, days.at(-1)?.date];
    if (!first || !last) {
      return html`<p>${
        pending
          ? 'A day has closed, and is waiting to be counted. Counting runs once an hour.'
          : 'There are no figures yet. They come a few hours after the first day with a puzzle has ended.'
      }</p>`;
    }
    const totals = totalsOf(days).map(({ label, value, basis }): [string, unknown] => [
      label,
      html`${value}<small>${basis}</small>`,
    ]);
    // The file has the very days that are on screen.
    const query = { days: days.length, date: last, edition: this.edition };
    const save = (): Promise<void> => this.saveCsv('day', () => this.scope.getCsv('/engagement/csv', query));
    return html`<p class="quiet">${first === last ? nameDay(last) : `${nameDay(first)} to ${nameDay(last)}`}.
        ${pending ? 'Later days have closed, and are waiting to be counted.' : 'A day is counted after it has closed.'}</p>
      ${hasPlayers(report) ? figures('totals', totals) : html`<p>Nobody played in this time.</p>`}
      ${button('Download CSV', save, { kind: 'more' })}`;
  }
}

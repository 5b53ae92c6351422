import { html, type TemplateResult } from 'lit';
import type { Editions } from '../../shared/contract/editions.ts';
import type { Engagement } from '../../shared/contract/engagement.ts';
import { countOf } from '../../shared/text.ts';
import { download } from '../../widget/core/download.ts';
import { Load } from '../../widget/core/load.ts';
import { choices, renderStatus } from '../admin/controls.ts';
import type { Session } from '../admin/session.ts';
import { nameDay } from '../studio/dates.ts';
import { renderChart } from './chart.ts';
import { chartsOf, totalsOf } from './figures.ts';

const VIEWS = ['week', 'quarter'] as const;
type View = (typeof VIEWS)[number];
const DAYS: Record<View, number> = { week: 7, quarter: 91 };

async function readFile(response: Response): Promise<{ name: string; text: string }> {
  const name = /"(.+\.csv)"/.exec(response.headers.get('Content-Disposition') ?? '')?.[1];
  if (!name) throw new Error('The reply is not CSV.');
  return { name, text: await response.text() };
}

/** Who plays and who comes back. An editor sees their edition, and the operator chooses one or the main puzzles. */
export class EngagementPanel {
  private view: View = 'week';
  /** The operator's choice. Empty for the main puzzles. */
  private edition = '';
  private isDownloading = false;
  private readonly report: Load<[days: number, edition: string], Engagement>;
  private readonly editions: Load<[], Editions>;

  constructor(
    private readonly session: Session,
    private readonly viewer: 'editor' | 'operator',
    isShown: () => boolean,
  ) {
    const revision = (): number => session.revision;
    this.report = new Load(session.host, {
      args: () => (isShown() ? [DAYS[this.view], this.edition] : undefined),
      fetch: ([days, edition]) => session.get('/engagement', { days, edition: edition || undefined }),
      revision,
    });
    this.editions = new Load(session.host, {
      args: () => (isShown() && viewer === 'operator' ? [] : undefined),
      fetch: () => session.get('/editions'),
      revision,
    });
  }

  render(): TemplateResult {
    const report = this.report.error ? undefined : this.report.value;
    const dates = report?.days.map(({ date }) => date) ?? [];
    const hasPlayers = report?.days.some(({ started }) => started > 0);
    const charts =
      report && hasPlayers ? chartsOf(report.days, this.viewer === 'operator' && !this.edition) : [];
    const choose = (view: View): void => {
      this.view = view;
      this.session.host.requestUpdate();
    };
    return html`<div id="engagement">
      <section class="card">
        <div class="heading"><h2>Engagement</h2>${choices('Period', VIEWS, this.view, choose)}</div>
        ${this.viewer === 'operator' ? this.renderEditions() : ''}
        ${report ? this.renderSummary(report) : renderStatus(this.report, () => this.session.refresh())}
      </section>
      ${charts.map((chart) => renderChart(chart, dates))}
    </div>`;
  }

  private renderEditions(): TemplateResult {
    const choose = (event: Event): void => {
      this.edition = (event.target as HTMLSelectElement).value;
      this.session.host.requestUpdate();
    };
    return html`<label>Puzzles<select @change=${choose}>
        <option value="" .selected=${!this.edition}>The main puzzles</option>
        ${this.editions.value?.editions.map(
          ({ id, title }) =>
            html`<option value=${id} .selected=${id === this.edition}>${title} (${id})</option>`,
        )}
      </select></label>
      ${this.editions.error && !this.report.error ? renderStatus(this.editions) : ''}`;
  }

  private renderSummary({ days, pending }: Engagement): TemplateResult {
    const [first, last] = [days[0]?.date, days.at(-1)?.date];
    if (!first || !last) {
      return html`<p>${
        pending
          ? 'A day has closed, and is waiting to be counted. Counting runs once an hour.'
          : 'There are no figures yet. They come a few hours after the first day with a puzzle has ended.'
      }</p>`;
    }
    const totals = totalsOf(days).map(
      ({ label, value, basis }) => html`<div><dt>${label}</dt><dd>${value}<small>${basis}</small></dd></div>`,
    );
    return html`<p class="quiet">${first === last ? nameDay(last) : `${nameDay(first)} to ${nameDay(last)}`}.
        ${pending ? 'Later days have closed, and are waiting to be counted.' : 'A day is counted after it has closed.'}</p>
      ${days.some(({ started }) => started > 0) ? html`<dl class="figures">${totals}</dl>` : html`<p>Nobody played in this time.</p>`}
      <button class="more" @click=${() => this.save(days.length, last)}>Download CSV</button>`;
  }

  /** The file has the very days that are on screen. */
  private async save(days: number, date: string): Promise<void> {
    if (this.isDownloading) return;
    this.isDownloading = true;
    const query = { days, date, edition: this.edition || undefined };
    await this.session.run(async () => {
      const call = { query, read: readFile };
      const { name, text } = await this.session.send<{ name: string; text: string }>(
        'GET',
        '/engagement/csv',
        call,
      );
      download(name, text);
      return `${name} is ready, with ${countOf(days, 'day')}.`;
    });
    this.isDownloading = false;
  }
}

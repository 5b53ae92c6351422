import { html, type TemplateResult } from 'lit';
import { requestCsv } from '../../shared/client/csv.ts';
import type { Period } from '../../shared/contract/rankings.ts';
import { countOf } from '../../shared/text.ts';
import { download } from '../../widget/core/download.ts';
import { type Fields, onSubmit } from './controls.ts';
import { findLeague } from './leagues.ts';
import { ADMIN_API, type Session } from './session.ts';

/** Downloads any ranking as CSV. */
export class CsvExport {
  private period: Period = 'daily';
  private isRunning = false;

  constructor(private readonly session: Session) {}

  render(): TemplateResult {
    const isDaily = this.period === 'daily';
    const choosePeriod = (event: Event): void => {
      this.period = (event.target as HTMLSelectElement).value as Period;
      this.session.host.requestUpdate();
    };
    return html`<section class="card">
      <h2>Export a ranking</h2>
      <form @submit=${onSubmit((fields) => this.start(fields))}>
        <div class="columns">
          <label>Period<select @change=${choosePeriod}>
            <option value="daily">A day</option><option value="weekly">A week</option>
            <option value="monthly">A month</option><option value="all-time">All time</option>
          </select></label>
          <label ?hidden=${!isDaily}>Difficulty<select name="difficulty">
            <option value="easy">Easy</option><option value="normal" selected>Normal</option><option value="hard">Hard</option>
          </select></label>
          <label ?hidden=${!isDaily}>Order<select name="by">
            <option value="moves">Fewest moves</option><option value="time">Fastest</option>
          </select></label>
          <label ?hidden=${this.period === 'all-time'}>A day in the period<input type="date" name="date" max="9999-12-31" ?disabled=${this.period === 'all-time'}></label>
          <label>Only this league<input name="league" placeholder="Its id or link" autocomplete="off" autocapitalize="off"></label>
        </div>
        <p class="quiet">With no day it is today's, and with no league it is everyone's.</p>
        <button class="primary">${this.isRunning ? 'Preparing the file…' : 'Download CSV'}</button>
      </form>
    </section>`;
  }

  private start(fields: Fields): void {
    if (this.isRunning) return;
    this.isRunning = true;
    this.session.run(() =>
      this.save(fields).finally(() => {
        this.isRunning = false;
      }),
    );
  }

  private async save({ difficulty, by, date, league = '' }: Fields): Promise<string> {
    const { period, session } = this;
    const query = {
      difficulty,
      by,
      date: date || undefined,
      league: league.trim() ? (await findLeague(session, league)).id : undefined,
    };
    const file = await requestCsv(session, `/rankings/${period}/csv`, { query, base: ADMIN_API });
    if (file.rows === 0) return 'Nobody is in this ranking, so there is no file.';
    download(file.name, file.text);
    return `${file.name} is ready, with ${countOf(file.rows, 'player')}.`;
  }
}

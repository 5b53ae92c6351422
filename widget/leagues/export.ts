import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { cache } from 'lit/directives/cache.js';
import { exportLeagueRanking } from '../../shared/client/calls/leagues.ts';
import { DIFFICULTIES, type Difficulty } from '../../shared/engine/difficulty.ts';
import { button } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { download } from '../core/download.ts';
import { View } from '../core/view.ts';
import { Actions } from '../forms/actions.ts';
import { select } from '../forms/inputs.ts';
import { TABS, type Tab } from '../ranking/tabs.ts';
import { leagues } from '../strings/en/leagues.ts';
import { ranking } from '../strings/en/ranking.ts';

const strings = { ...leagues, ...ranking };

/** Lets a league's owner download one of its rankings as CSV. */
class LeagueExportView extends View {
  @property({ attribute: false }) league = '';
  @property({ attribute: false }) edition?: string;
  @state() private choice: Tab = 'weekly';
  @state() private difficulty: Difficulty = 'normal';
  @state() private isFetching = false;

  /** A day without a puzzle, a day to come and a date that is none all have no ranking. */
  private readonly actions = new Actions(this, ({ status }) =>
    status === 404 || status === 400 ? this.words(strings)('exportEmpty') : undefined,
  );

  protected override render(): TemplateResult {
    const t = this.words(strings);
    const choose = (choice: Tab): void => {
      this.choice = choice;
    };
    const chooseDifficulty = (difficulty: Difficulty): void => {
      this.difficulty = difficulty;
    };
    const { period } = TABS[this.choice];
    const dateField = html`<label><span>${t('exportDate')}</span><input type="date" part="input"></label>`;
    return html`<details>
      <summary>${t('exportResults')}</summary>
      <div class="fields">
        ${select(t('rankingChoice'), Object.keys(TABS) as Tab[], this.choice, choose, t)}
        ${period === 'daily' && !this.edition ? select(t('difficulty'), DIFFICULTIES, this.difficulty, chooseDifficulty, t) : ''}
      </div>
      ${cache(period === 'all-time' || period === 'rating' ? '' : dateField)}
      <div class="row">${button(t('exportCsv'), () => this.actions.run('export', () => this.save()))}</div>
      ${this.actions.renderOutcome('export')}
      ${this.isFetching ? html`<p class="quiet" role="status">${t('exportWorking')}</p>` : ''}
    </details>`;
  }

  private async save(): Promise<string> {
    const t = this.words(strings);
    const { period, by } = TABS[this.choice];
    const field = this.querySelector<HTMLInputElement>('input[type=date]');
    // A half-typed date has an empty value, just as no date has.
    if (field?.validity.badInput) {
      field.focus();
      return t('exportBadDate');
    }
    const date = field?.value || undefined;
    const query = { by, difficulty: this.difficulty, date, edition: this.edition };
    this.isFetching = true;
    try {
      const { name, text, rows } = await this.store.call(exportLeagueRanking, this.league, period, query);
      if (rows === 0) return t('exportEmpty');
      download(name, text);
      return t('exportDone', { file: name, total: rows });
    } finally {
      this.isFetching = false;
    }
  }
}

define('slideboard-league-export', LeagueExportView);

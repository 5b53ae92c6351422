import { html, type PropertyValues, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { keepStreak } from '../account/keep-streak.ts';
import sheetStyles from '../board/sheet.css';
import { hasJustEnded, sheet } from '../board/sheet.ts';
import { button, notice } from '../core/controls.ts';
import { lazy } from '../core/lazy.ts';
import type { Panel } from '../daily/daily.ts';
import formStyles from '../forms/forms.css';
import type { Receipt } from '../store/plays.ts';
import { remarkOnEarlier, remarksOn, renderResult } from './result.ts';
import '../account/account.ts';
import { nameField } from '../account/name.ts';
import { recoveryReminder } from '../account/recovery-code.ts';
import { SIGN_IN_START, signInForm } from '../account/sign-in.ts';
import { define } from '../core/define.ts';
import { View } from '../core/view.ts';
import type { Progress } from '../daily/progress.ts';
import './share.ts';
import '../ranking/rankings.ts';
import '../statistics/statistics.ts';
import { account } from '../strings/en/account.ts';
import { result } from '../strings/en/result.ts';

/** Everything under the daily game: the result, the rankings and the player's account. Fires `open-panel` and `try-again`. */
class PanelsView extends View {
  static override styles = [formStyles, sheetStyles];

  @property({ attribute: false }) panel: Panel = 'none';
  /** The player asked for this panel, so it should come into view. */
  @property({ attribute: false }) isChosen = false;
  @property({ attribute: false }) progress?: Progress;
  /** The puzzle whose solve the `review` panel shows. */
  @property({ attribute: false }) reviewed?: string;
  /** The answer to a solve of another puzzle than the one on the board. */
  @property({ attribute: false }) earlier?: Receipt;
  /** Statistics wait for a tap, as they read the player's whole history. */
  @state() private showsStatistics = false;

  /** The solve on the board was made a moment before its sheet appeared. */
  private isFresh: boolean | undefined;

  private get hasRecord(): boolean {
    return !!this.store.player && !this.store.today.snapshot?.player?.banned;
  }

  private get isClosed(): boolean {
    return Date.parse(this.progress?.puzzle.closesAt ?? '') <= this.store.now();
  }

  protected override willUpdate(): void {
    const { progress } = this;
    this.isFresh = progress?.isSolved ? (this.isFresh ?? hasJustEnded(progress.game)) : undefined;
  }

  protected override render(): TemplateResult {
    const t = this.words(result);
    const { progress, earlier } = this;
    const aboutEarlier = earlier && remarkOnEarlier(t, earlier);
    const share = html`<slideboard-share .progress=${progress}></slideboard-share>`;
    return html`${aboutEarlier && notice(aboutEarlier)}
      ${progress?.isSolved ? this.renderSheet(progress, share) : share}
      ${progress && remarksOn(t, progress, this.isClosed).map((remark) => html`<p class="quiet remark">${remark}</p>`)}
      ${this.renderPanel()}`;
  }

  private renderSheet(progress: Progress, share: TemplateResult): TemplateResult {
    const t = this.words(result);
    const content = html`${renderResult(t, progress, this.store.today.snapshot?.player?.streak)}${share}
      <div class="row">${progress.puzzle.contest ? '' : button(t('tryAgain'), () => this.notify('try-again'), { kind: 'link' })}${this.renderStatisticsButton('link')}</div>`;
    return sheet(content, !!this.isFresh);
  }

  private renderStatisticsButton(kind: string): unknown {
    const open = (): void => {
      this.showsStatistics = true;
      this.notify('open-panel', 'rankings');
      // After the panel's own heading has had the focus.
      requestAnimationFrame(() => {
        this.widget.focusOn('.statistics h3');
        this.querySelector('.statistics')?.scrollIntoView();
      });
    };
    return this.hasRecord ? button(this.words(result)('statistics'), open, { kind }) : '';
  }

  protected override updated(changed: PropertyValues<this>): void {
    const isNew = changed.has('panel') || changed.has('isChosen');
    if (isNew && this.isChosen && this.panel !== 'none')
      this.widget.focusOn(this.panel === 'sign-in' ? SIGN_IN_START : 'section:not(.statistics) h3', {
        scroll: true,
      });
  }

  private renderPanel(): unknown {
    const { panel } = this;
    if (panel === 'rankings') return this.renderRankings();
    if (panel === 'account') return html`<slideboard-account></slideboard-account>`;
    if (panel === 'none') return '';
    if (panel === 'review') {
      const replay = html`<slideboard-replay-view .puzzleId=${this.reviewed}></slideboard-replay-view>`;
      return html`<section><h3 tabindex="-1">${this.words(result)('yourSolveYesterday')}</h3>${lazy('replay', replay)}</section>`;
    }
    // In a league, someone who has solved today's puzzle elsewhere can now join with that solve.
    return html`<section>${signInForm(() => this.notify('open-panel', this.widget.league ? 'rankings' : 'account'))}</section>`;
  }

  private renderRankings(): TemplateResult {
    const t = this.words(account);
    const { store } = this;
    const { puzzle, best, finish, ownSolve, isSolved } = this.progress ?? {};
    const safekeeping = store.usesOwnPlayer ? [keepStreak, recoveryReminder(t('keepStreak'))] : '';
    return html`${puzzle && this.showsStatistics && this.hasRecord ? html`<slideboard-statistics .puzzle=${puzzle}></slideboard-statistics>` : ''}
      <section class="ranking" aria-label=${t('rankings')}>
        <h3 tabindex="-1">${t('rankings')}</h3>
        <slideboard-rankings .difficulty=${puzzle?.difficulty ?? 'normal'} .date=${puzzle?.date}
          .isClosed=${this.isClosed} .isPaused=${ownSolve?.delivery === 'sending'}
        ></slideboard-rankings>
      </section>
      ${isSolved || this.showsStatistics ? '' : this.renderStatisticsButton('')}
      ${(best ?? finish) && store.player ? html`<section>${nameField}${safekeeping}</section>` : ''}`;
  }
}

define('slideboard-panels-view', PanelsView);

import { html, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import '../account/account.ts';
import { nameField } from '../account/name.ts';
import { recoveryReminder } from '../account/recovery-code.ts';
import { CODE_FIELD, signInForm } from '../account/sign-in.ts';
import { define } from '../core/define.ts';
import { View } from '../core/view.ts';
import type { Panel } from '../daily/panel.ts';
import type { Progress } from '../daily/progress.ts';
import { remarksOn } from '../daily/remarks.ts';
import '../daily/share.ts';
import '../ranking/rankings.ts';
import '../statistics/statistics.ts';
import { account } from '../strings/en/account.ts';
import { result } from '../strings/en/result.ts';

/** Everything under the daily game: Share, the rankings and the player's account. Fires `open-panel`. */
class PanelsView extends View {
  @property({ attribute: false }) panel: Panel = 'none';
  /** The player asked for this panel, so it should come into view. */
  @property({ attribute: false }) isChosen = false;
  @property({ attribute: false }) progress?: Progress;

  protected override render(): TemplateResult {
    const { progress } = this;
    const remarks = progress ? remarksOn(this.words(result), progress) : [];
    return html`${remarks.map((remark) => html`<p class="quiet remark">${remark}</p>`)}
      <slideboard-share .progress=${progress}></slideboard-share>
      ${this.renderPanel()}`;
  }

  protected override updated(changed: PropertyValues<this>): void {
    const isNew = changed.has('panel') || changed.has('isChosen');
    if (isNew && this.isChosen && this.panel !== 'none')
      this.widget.focusOn(this.panel === 'sign-in' ? CODE_FIELD : 'section h3', { scroll: true });
  }

  private renderPanel(): unknown {
    const { panel } = this;
    if (panel === 'rankings') return this.renderRankings();
    if (panel === 'account') return html`<slideboard-account></slideboard-account>`;
    if (panel === 'none') return '';
    // In a league, someone who has solved today's puzzle elsewhere can now join with that solve.
    return html`<section>${signInForm(() => this.notify('open-panel', this.widget.league ? 'rankings' : 'account'))}</section>`;
  }

  private renderRankings(): TemplateResult {
    const t = this.words(account);
    const { store } = this;
    const { puzzle, best, ownSolve } = this.progress ?? {};
    const hasRecord = puzzle && store.player && !store.today.snapshot?.player?.banned;
    return html`<section class="ranking" aria-label=${t('rankings')}>
        <h3 tabindex="-1">${t('rankings')}</h3>
        <slideboard-rankings .difficulty=${puzzle?.difficulty ?? 'normal'} .date=${puzzle?.date}
          .isClosed=${Date.parse(puzzle?.closesAt ?? '') <= store.now()} .isPaused=${ownSolve?.delivery === 'sending'}
        ></slideboard-rankings>
      </section>
      ${hasRecord ? html`<slideboard-statistics .puzzleId=${puzzle.id}></slideboard-statistics>` : ''}
      ${best && store.player ? html`<section>${nameField}${recoveryReminder(t('keepStreak'))}</section>` : ''}`;
  }
}

define('slideboard-panels-view', PanelsView);

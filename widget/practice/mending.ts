import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { finishPuzzle } from '../../shared/client/calls/daily.ts';
import { define } from '../core/define.ts';
import { Load } from '../core/load.ts';
import { statusLines } from '../core/status.ts';
import { View } from '../core/view.ts';
import { practice as strings } from '../strings/en/practice.ts';

/** Sends the solve of a past daily puzzle as a finish, and says whether that day now counts for the streak. */
class MendingView extends View {
  @property({ attribute: false }) puzzleId = '';
  @property({ attribute: false }) moves = '';

  private readonly finish = new Load(this, {
    args: () => this.store.player && [this.puzzleId, this.moves],
    fetch: async ([id, moves]) => {
      const finish = await this.store.call(finishPuzzle, id, { moves });
      this.store.refreshAllTabs();
      return finish;
    },
  });

  protected override render(): unknown {
    const t = this.words(strings);
    const { value, error } = this.finish;
    if (!this.store.player) return nothing;
    if (value || error?.code === 'puzzle_closed')
      return html`<p role="status">${t(value ? 'dayCounts' : 'dayTooOld')}</p>`;
    return statusLines(t, this.finish);
  }
}

define('slideboard-mending', MendingView);

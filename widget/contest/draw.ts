import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { getDraw } from '../../shared/client/calls/puzzles.ts';
import { isolate } from '../../shared/text.ts';
import { Alarm } from '../core/alarm.ts';
import { notice } from '../core/controls.ts';
import { formatDate } from '../core/dates.ts';
import { define } from '../core/define.ts';
import { Load } from '../core/load.ts';
import { View } from '../core/view.ts';
import { contest as strings } from '../strings/en/contest.ts';

/** The two clocks differ a little, and a request that comes too early gets no result. */
const AFTER_CLOSE_MS = 5000;

/** Who won the draw of a past contest. It shows nothing until that is known, or if the puzzle was no contest. */
class DrawView extends View {
  @property({ attribute: false }) puzzleId = '';
  @property({ attribute: false }) date = '';

  private readonly draw = new Load(this, {
    args: () => [this.puzzleId],
    fetch: ([id]) => getDraw(this.store, id, { limit: 1 }),
  });

  constructor() {
    super();
    const heldAt = (): number | undefined => {
      const { value } = this.draw;
      return value && !value.secret ? this.store.localTime(value.closesAt) + AFTER_CLOSE_MS : undefined;
    };
    new Alarm(this, heldAt, () => this.draw.reload());
  }

  protected override render(): unknown {
    const t = this.words(strings);
    const winner = this.draw.value?.winner;
    if (!winner) return nothing;
    const date = formatDate(this.date, t.locale, { month: 'long', day: 'numeric' });
    if (winner.id === this.store.player?.id) return notice(html`<b>${t('drawWon', { date })}</b>`);
    return html`<p class="quiet remark">${t('drawWinner', { date, name: isolate(winner.name ?? winner.id) })}</p>`;
  }
}

define('slideboard-draw', DrawView);

import { nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { getDailyPuzzle, getTime } from '../../shared/client/calls/puzzles.ts';
import type { DailyPuzzle } from '../../shared/contract/puzzles.ts';
import { makeBoard } from '../../shared/engine/board-text.ts';
import { notice } from '../../widget/core/controls.ts';
import { define } from '../../widget/core/define.ts';
import { Load } from '../../widget/core/load.ts';
import { alertBox, statusBox } from '../../widget/core/status.ts';
import { View } from '../../widget/core/view.ts';
import { ArchiveOutbox } from '../../widget/practice/archive-outbox.ts';
import { contest } from '../../widget/strings/en/contest.ts';
import { practice } from '../../widget/strings/en/practice.ts';
import { result } from '../../widget/strings/en/result.ts';

const strings = { ...practice, ...contest, ...result };

/** Finds an edition's puzzle of a past day, and fires `past-puzzle` with the attributes that practise it. It then sends the solve. */
class EditionDayView extends View {
  @property({ attribute: false }) date = '';
  /** The solve that the practice element has just reported. */
  @property({ attribute: false }) solve?: { moves: string };

  private readonly archiveOutbox = new ArchiveOutbox(this);
  private readonly puzzle = new Load(this, {
    args: () => [this.date],
    fetch: async ([date]) => {
      const puzzle = await getDailyPuzzle(this.store, { date, edition: this.store.edition?.id });
      // In the hour after midnight a puzzle is past, though not yet closed.
      const isPast =
        puzzle.closed || Date.parse((await getTime(this.store)).now) >= Date.parse(puzzle.endsAt);
      if (isPast) this.offer(puzzle);
      return { isPast, id: puzzle.id };
    },
  });

  protected override updated(changed: PropertyValues<this>): void {
    const { solve, puzzle } = this;
    if (changed.has('solve') && solve && puzzle.value)
      this.archiveOutbox.addSolve(puzzle.value.id, solve.moves);
  }

  protected override render(): unknown {
    const t = this.words(strings);
    const { value, error } = this.puzzle;
    if (value && this.solve) {
      const outcome = this.archiveOutbox.render(value.id, this.solve.moves);
      return outcome === nothing ? notice(t('unranked')) : outcome;
    }
    if (error?.status === 404) return alertBox(t('noSuchDaily'));
    if (error?.reason === 'contest_open') return alertBox(t('contestOpen'));
    return value?.isPast === false ? alertBox(t('notPastYet')) : statusBox(t, this.puzzle);
  }

  private offer({ picture, ...board }: DailyPuzzle): void {
    const detail: PastPuzzle = { scramble: makeBoard(board), image: picture?.url, numbers: picture?.numbers };
    this.dispatchEvent(new CustomEvent('past-puzzle', { detail, bubbles: true, composed: true }));
  }
}

export interface PastPuzzle {
  scramble: string;
  image: string | undefined;
  numbers: boolean | undefined;
}

define('slideboard-edition-day', EditionDayView);

import { property } from 'lit/decorators.js';
import { getDailyPuzzle, getTime } from '../../shared/client/calls/daily.ts';
import type { DailyPuzzle } from '../../shared/contract/puzzles.ts';
import { makeBoard } from '../../shared/engine/board-text.ts';
import { define } from '../../widget/core/define.ts';
import { Load } from '../../widget/core/load.ts';
import { alertBox, statusBox } from '../../widget/core/status.ts';
import { View } from '../../widget/core/view.ts';
import { contest } from '../../widget/strings/en/contest.ts';
import { practice } from '../../widget/strings/en/practice.ts';

const strings = { ...practice, ...contest };

/** Finds an edition's puzzle of a past day, and fires `past-puzzle` with the attributes that practise it. */
class EditionDayView extends View {
  @property({ attribute: false }) date = '';

  private readonly puzzle = new Load(this, {
    args: () => [this.date],
    fetch: async ([date]) => {
      const puzzle = await getDailyPuzzle(this.store, { date, edition: this.store.edition });
      // In the hour after midnight a puzzle is past, though not yet closed.
      const isPast =
        puzzle.closed || Date.parse((await getTime(this.store)).now) >= Date.parse(puzzle.endsAt);
      if (isPast) this.offer(puzzle);
      return { isPast };
    },
  });

  protected override render(): unknown {
    const t = this.words(strings);
    const { value, error } = this.puzzle;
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

import { property } from 'lit/decorators.js';
import type { Board } from '../../shared/engine/board.ts';
import type { Move } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import { notice } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { View } from '../core/view.ts';
import { coach as strings } from '../strings/en/coach.ts';
import { inWords } from './move-list.ts';
import { Search, solveWithinBudget } from './search.ts';

const keyOf = ({ width, tiles }: Board): string => `${width}:${tiles}`;

/** Names the next move on a board. Fires `hint` with the tile to slide. */
class HintView extends View {
  /** With none, it names no move and keeps its plan. */
  @property({ attribute: false }) board?: Board;

  /** The next move from each position on the latest solution, so that hints which are followed agree. */
  private readonly plan = new Map<string, Move>();
  private readonly search = new Search(this, {
    args: () => [this.board] as const,
    task: async ([board], { signal }): Promise<string | undefined> => {
      const move = board && (await this.findMove(board, signal));
      if (!board || !move) return undefined;
      this.notify('hint', Puzzle.from(board).tileFor(move));
      return inWords(this.words(), board, [move]).join();
    },
  });

  protected override render(): unknown {
    const t = this.words(strings);
    if (!this.board) return notice(t('hintAgain'));
    const text = this.search.render({
      pending: () => t('thinking'),
      complete: (move = '') => t('hintIs', { move }),
      error: () => t('failed'),
    });
    return notice(text);
  }

  private async findMove(board: Board, signal: AbortSignal): Promise<Move | undefined> {
    if (!this.plan.has(keyOf(board))) {
      const { moves } = await solveWithinBudget(board, signal);
      const puzzle = Puzzle.from(board);
      this.plan.clear();
      for (const move of moves) {
        this.plan.set(keyOf(puzzle), move);
        puzzle.move(move);
      }
    }
    return this.plan.get(keyOf(board));
  }
}

define('slideboard-hint', HintView);

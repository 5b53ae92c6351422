// What a view needs to offer the coach, whose own code and tables come only when they are asked for.
import { html } from 'lit';
import type { Board } from '../../shared/engine/board.ts';
import type { Move } from '../../shared/engine/move.ts';
import { isWithinReach } from '../../shared/solver/reach.ts';
import { button } from '../core/controls.ts';
import { lazy } from '../core/lazy.ts';
import type { View } from '../core/view.ts';
import { coach as strings } from '../strings/en/coach.ts';
import { forms } from '../strings/en/forms.ts';

/** A board to show the solution of or, with `moves`, a solve to review. */
export interface CoachRequest {
  board: Board;
  moves?: readonly Move[];
}

/** The buttons that open a solution or a review, and the one that is open. */
export class Coaching {
  private lesson: CoachRequest | undefined;

  constructor(
    private readonly host: View,
    /** `onShown` is called once the solution or the review is really on screen. */
    private readonly listeners: { onOpen?(): void; onShown?(): void },
  ) {}

  get isOpen(): boolean {
    return this.lesson !== undefined;
  }

  /** Show solution, and Review if there is a solve that can be judged. */
  renderButtons(board: Board, moves?: readonly Move[]): unknown[] {
    const t = this.host.words(strings);
    return [
      button(t('showSolution'), () => this.show({ board }), { kind: 'link' }),
      moves && isWithinReach(board)
        ? button(t('review'), () => this.show({ board, moves }), { kind: 'link' })
        : '',
    ];
  }

  /** To be shown in place of the board, while it is open. */
  renderLesson(): unknown[] {
    return [
      lazy(
        'coach',
        html`<slideboard-coach-view .lesson=${this.lesson} @shown=${this.listeners.onShown}></slideboard-coach-view>`,
      ),
      button(this.host.words(forms)('close'), () => this.show(undefined), { kind: 'end-lesson' }),
    ];
  }

  private show(lesson: CoachRequest | undefined): void {
    this.lesson = lesson;
    if (lesson) this.listeners.onOpen?.();
    this.host.requestUpdate();
    this.host.widget.focusOn(lesson ? '.end-lesson' : '.board.live, .actions button');
  }
}

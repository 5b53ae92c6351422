// What an element needs to offer the coach, whose own code and tables come only when they are asked for.
import type { Board } from '../../shared/engine/board.ts';
import type { Move } from '../../shared/engine/move.ts';
import { isWithinReach } from '../../shared/solver/reach.ts';
import { button } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Lazy } from '../core/lazy.ts';
import type Coach from '../lazy/coach.ts';
import { coach as strings } from '../strings/en/coach.ts';
import { forms } from '../strings/en/forms.ts';

/** A board to show the solution of or, with `moves`, a solve to review. */
export interface Lesson {
  board: Board;
  moves?: readonly Move[];
}

export class Coaching {
  readonly coach: Lazy<Coach>;
  private lesson: Lesson | undefined;

  constructor(
    private readonly host: SlideboardElement,
    private readonly onHelp?: () => void,
  ) {
    this.coach = new Lazy(host, 'coach', () => import('../lazy/coach.ts'));
  }

  get isOpen(): boolean {
    return this.lesson !== undefined;
  }

  /** Show solution, and Review if there is a solve that can be judged. */
  renderButtons(board: Board, moves?: readonly Move[]): unknown[] {
    const t = this.host.words(strings);
    return [
      button(t('showSolution'), () => this.open({ board }), { kind: 'link' }),
      moves && isWithinReach(board)
        ? button(t('review'), () => this.open({ board, moves }), { kind: 'link' })
        : '',
    ];
  }

  /** The open lesson, to be shown in place of the board. */
  renderLesson(): unknown[] | undefined {
    const { lesson, host } = this;
    const close = (): void => {
      this.close();
      host.focusOn('.board.live, .actions button');
    };
    return (
      lesson && [
        this.coach.render((coach) => coach.renderLesson(lesson)),
        button(host.words(forms)('close'), close, { kind: 'end-lesson' }),
      ]
    );
  }

  close(): void {
    if (!this.lesson) return;
    this.coach.view?.stop();
    this.lesson = undefined;
    this.host.refresh();
  }

  private open(lesson: Lesson): void {
    this.lesson = lesson;
    this.onHelp?.();
    this.host.refresh();
    this.host.focusOn('.end-lesson');
  }
}

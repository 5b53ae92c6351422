import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { isSolved } from '../../shared/engine/board.ts';
import type { Move } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import { nextStep } from '../../shared/solver/coach.ts';
import { isOwnPage } from '../account/open-window.ts';
import { boardView, type Marks } from '../board/board.ts';
import { button, header } from '../core/controls.ts';
import '../guide/index.ts';
import markStyles from '../board/marks.css';
import { define } from '../core/define.ts';
import { makeLink } from '../core/links.ts';
import { View } from '../core/view.ts';
import guideStyles from '../guide/guide.css';
import { listOf } from '../store/lists.ts';
import { learn as strings } from '../strings/en/learn.ts';
import styles from './learn.css';
import { isDone, LESSONS, type Lesson } from './lessons.ts';

/** The lesson to go on with, and those that are done. */
interface Place {
  number: number;
  passed: number[];
}

/** The lessons, one after another. Inside the daily puzzle it fires `finished` after the last. */
class LearnView extends View {
  static override styles = [guideStyles, styles, markStyles];

  @property({ attribute: false }) isInDaily = false;
  /** By default, it opens where the player left off. */
  @property({ attribute: false }) first?: number;
  @state() private number = 0;
  @state() private board = this.lesson.board;
  @state() private marks?: Marks;
  /** The numbers of the lessons that are done. */
  @state() private passed: number[] = [];

  private get lesson(): Lesson {
    return LESSONS[this.number] as Lesson;
  }

  protected override willUpdate(): void {
    if (this.hasUpdated) return;
    const stored = this.store.storage.root.get<Place>('lessons');
    const { number = 0, passed }: Partial<Place> =
      (isOwnPage(this) && !stored.passed && history.state?.lessons) || stored;
    this.number = this.first ?? (LESSONS[number] ? Number(number) : 0);
    this.passed = listOf(passed);
    this.board = this.lesson.board;
  }

  /**
   * Before Start, storage lasts only as long as the page. So the place also goes in the tab's history, where it
   * outlasts a reload. Another site's history is that site's own.
   */
  private remember(number: number): void {
    const lessons: Place = { number, passed: this.passed };
    this.store.storage.root.set('lessons', lessons);
    if (isOwnPage(this)) history.replaceState({ ...history.state, lessons }, '');
  }

  protected override firstUpdated(): void {
    if (this.isInDaily) this.widget.focusOn('.board');
  }

  protected override render(): TemplateResult {
    const t = this.words(strings);
    const { lesson, board } = this;
    const done = isDone(lesson, board);
    const title = html`<p class="quiet">${t(lesson.title)}</p>`;
    const steps = LESSONS.map((_, at) =>
      button(
        html`<span class="unseen">${t('lesson')} </span>${at + 1}${this.passed.includes(at) ? html`<span role="img" aria-label=${t('solved')}> ✓</span>` : ''}`,
        () => this.open(at),
        {
          pressed: at === this.number,
        },
      ),
    );
    return html`<div class="contents lesson">
      ${this.isInDaily ? title : header(t('howToPlay'), t(lesson.title))}
      <div class="lessons" role="group" aria-label=${t('howToPlay')}>${steps}</div>
      ${boardView({
        board,
        won: isSolved(board),
        marks: done ? undefined : lesson.task ? this.markNextTile() : this.marks,
        onMove: done ? undefined : (move) => this.move(move),
      })}
      ${done ? this.renderPraise() : this.renderTask()}
    </div>`;
  }

  private markNextTile(): Marks {
    const [move] = nextStep(this.board)?.moves ?? [];
    return { next: move && Puzzle.from(this.board).tileFor(move) };
  }

  private renderTask(): unknown {
    const { task } = this.lesson;
    if (task) return html`<div class="verdict"><p role="status">${this.words(strings)(task)}</p></div>`;
    const mark = ({ detail }: CustomEvent<Marks>): void => {
      this.marks = detail;
    };
    // The last lesson is the test, so there the next move is shown only on request.
    return keyed(
      this.number,
      html`<slideboard-guide-view .board=${this.board} .onMove=${(move: Move) => this.move(move)}
        .showsEveryMove=${this.number < LESSONS.length - 1} @marks=${mark}></slideboard-guide-view>`,
    );
  }

  private renderPraise(): TemplateResult {
    const t = this.words(strings);
    const onward = (): unknown => {
      if (this.number < LESSONS.length - 1)
        return button(t('nextLesson'), () => this.open(this.number + 1), { kind: 'primary' });
      const finish = (): void => this.notify('finished');
      if (this.widget.edition) return button(t('backToPuzzle'), finish, { kind: 'primary' });
      // From another site's daily puzzle, it opens beside that page.
      const mini = html`<a class="button link" part="button" href="${this.store.api}/play?edition=mini"
        target=${this.isInDaily && !isOwnPage(this) ? '_blank' : '_self'} rel="noopener">${t('playMini')}</a>`;
      if (this.isInDaily) return [button(t('playToday'), finish, { kind: 'primary' }), mini];
      return html`<a class="button primary" part="button" href=${makeLink(this.widget, '/play', { difficulty: 'easy' })}>${t('playToday')}</a>${mini}`;
    };
    return html`<div class="verdict"><p><b>✓</b> ${t(this.lesson.praise)}</p>${onward()}</div>`;
  }

  private open(number: number): void {
    this.number = number;
    this.board = this.lesson.board;
    this.marks = undefined;
    this.remember(number);
    this.widget.focusOn('.board');
  }

  private move(move: Move): boolean {
    const puzzle = Puzzle.from(this.board);
    if (isDone(this.lesson, puzzle) || !puzzle.move(move)) return false;
    this.board = puzzle.board;
    if (isDone(this.lesson, puzzle)) {
      this.passed = [...new Set(this.passed).add(this.number)];
      this.remember((this.number + 1) % LESSONS.length);
      this.widget.announce(this.words(strings)(this.lesson.praise));
      this.widget.focusOn('.verdict .primary');
    }
    return true;
  }
}

define('slideboard-learn-view', LearnView);

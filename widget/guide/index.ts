import { html, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { Board } from '../../shared/engine/board.ts';
import { type Move, opposite } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import { type Goal, nextStep, type Step } from '../../shared/solver/coach.ts';
import type { Marks } from '../board/board.ts';
import markStyles from '../board/marks.css';
import { Alarm } from '../core/alarm.ts';
import { button, iconButton } from '../core/controls.ts';
import { define } from '../core/define.ts';
import type { Translate } from '../core/language.ts';
import { now } from '../core/now.ts';
import { View } from '../core/view.ts';
import { forms } from '../strings/en/forms.ts';
import { guide } from '../strings/en/guide.ts';
import styles from './guide.css';

const strings = { ...guide, ...forms };
const UNDO_ICON = 'M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10H9';
const CLOSE_ICON = 'M6 6l12 12M18 6 6 18';
/** Slow enough to follow with the eye. */
const SHOWN_MOVE_MS = 450;

/** Whether the first of a pair is parked, with the second behind it. */
function isLinedUp({ tiles, width }: Board, pair: Step['pair']): boolean {
  if (!pair) return false;
  const corner = pair.second - 1;
  return tiles[corner] === pair.first && tiles[corner + (pair.line === 'row' ? width : 1)] === pair.second;
}

/** A step's goal, and why it is the one to set. */
function explain(
  t: Translate<typeof guide>,
  step: Step,
  beganLinedUp: boolean,
): [goal: string, reason: string] {
  const { goal, pair, aims } = step;
  const values = { tile: aims[0]?.tile ?? 0, first: pair?.first ?? 0, second: pair?.second ?? 0 };
  const isRow = pair?.line === 'row';
  const keys: Record<Goal, [keyof typeof guide, keyof typeof guide]> = {
    place: ['goalPlace', 'whyPlace'],
    park: isRow ? ['goalParkRow', 'whyParkRow'] : ['goalParkColumn', 'whyParkColumn'],
    free: ['goalFree', 'whyFree'],
    lineUp: [isRow ? 'goalLineUpRow' : 'goalLineUpColumn', 'whyLineUp'],
    turnIn: ['goalTurnIn', beganLinedUp ? 'whyTurnIn' : 'whyNearly'],
    lastThree: ['goalLastThree', 'whyLastThree'],
  };
  return [t(keys[goal][0], values), t(keys[goal][1], values)];
}

/** The positions from which each of the moves is made. */
function positionsAlong(board: Board, moves: Move[]): string[] {
  const puzzle = Puzzle.from(board);
  return moves.map((move) => {
    const position = `${puzzle.tiles}`;
    puzzle.move(move);
    return position;
  });
}

/**
 * The coach that explains: it names the next goal, then on request the next move, and then plays the moves itself.
 * Fires `marks` with what the board should point out, and `close` if it may be closed.
 */
class GuideView extends View {
  static override styles = [styles, markStyles];

  @property({ attribute: false }) board!: Board;
  @property({ attribute: false }) onMove!: (move: Move) => boolean;
  @property({ attribute: false }) onUndo?: () => void;
  /** Until the first move, it says that the try is not ranked. */
  @property({ attribute: false }) tellsCost = false;
  @property({ attribute: false }) mayClose = false;
  /** Names the next move of every goal without being asked. */
  @property({ attribute: false }) showsEveryMove = false;
  @state() private showsMove = false;
  /** While it plays the moves itself, when the next is due. */
  @state() private showAt?: number;

  /** It stays for as long as the player follows its moves, so that the goal does not change under their hands. */
  private step: Step | undefined;
  private beganLinedUp = false;
  private positions: string[] = [];
  /** The position that it began with, and the latest that a move which undid finished work led to. */
  private firstPosition: string | undefined;
  private slipPosition: string | undefined;
  private sentMarks = '';

  constructor() {
    super();
    new Alarm(
      this,
      () => this.showAt,
      () => this.playMove(),
    );
  }

  private get move(): Move | undefined {
    return this.step?.moves[this.positions.indexOf(`${this.board.tiles}`)];
  }

  private get tile(): number | undefined {
    const isShown = this.showsMove || this.showsEveryMove || this.showAt;
    return isShown && this.move ? Puzzle.from(this.board).tileFor(this.move) : undefined;
  }

  protected override willUpdate(): void {
    if (this.move) return;
    const finished = this.step?.finished ?? [];
    const { tiles } = this.board;
    this.firstPosition ??= `${tiles}`;
    this.slipPosition = finished.some((cell) => tiles[cell] !== cell + 1) ? `${tiles}` : undefined;
    this.step = nextStep(this.board);
    this.beganLinedUp = isLinedUp(this.board, this.step?.pair);
    this.positions = positionsAlong(this.board, this.step?.moves ?? []);
    this.showAt = undefined;
  }

  protected override render(): TemplateResult | typeof nothing {
    const t = this.words(strings);
    const { step, move, tile } = this;
    if (!step || !move) return nothing;
    const [goal, reason] = explain(t, step, this.beganLinedUp);
    const position = `${this.board.tiles}`;
    const isSlip = this.onUndo && position === this.slipPosition;
    const remark = isSlip
      ? t('undoesWork')
      : this.tellsCost && position === this.firstPosition
        ? t('helpMeQuestion')
        : reason;
    const toggleMove = (): void => {
      this.showsMove = !this.showsMove;
    };
    const toggleShow = (): void => {
      this.showAt = this.showAt ? undefined : now() + SHOWN_MOVE_MS;
    };
    return html`<div class="guide" part="guide">
      <div role="status"><p><b>${goal}</b></p><p class="quiet ${isSlip ? 'slip' : ''}">${remark}</p></div>
      <p class="next-move ${tile ? '' : 'legend'}" role="status">${tile ? t('slideNext', { move: t(opposite(move), { tile }) }) : t('marksHelp')}</p>
      <div class="actions">
        ${this.onUndo ? iconButton(UNDO_ICON, t('undo'), this.onUndo, { repeats: true }) : ''}
        ${this.showsEveryMove ? '' : button(t(this.showsMove ? 'hideMove' : 'nextMove'), toggleMove)}
        ${button(t(this.showAt ? 'stopShowing' : 'showMe'), toggleShow)}
        ${this.mayClose ? iconButton(CLOSE_ICON, t('close'), () => this.notify('close')) : ''}
      </div>
    </div>`;
  }

  protected override updated(): void {
    const marks: Marks = { aims: this.step?.aims, finished: this.step?.finished, next: this.tile };
    if (JSON.stringify(marks) !== this.sentMarks) this.notify('marks', marks);
    this.sentMarks = JSON.stringify(marks);
  }

  private playMove(): void {
    const { move } = this;
    this.showAt = move && this.onMove(move) ? now() + SHOWN_MOVE_MS : undefined;
  }
}

define('slideboard-guide-view', GuideView);

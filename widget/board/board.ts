import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { type Board, type Size, solvedBoard } from '../../shared/engine/board.ts';
import { type Move, opposite } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import { button } from '../core/controls.ts';
import { define } from '../core/define.ts';
import type { Translate } from '../core/language.ts';
import { Listener } from '../core/listener.ts';
import { View } from '../core/view.ts';
import type { Picture } from '../core/widget.ts';
import styles from './board.css';
import { Gestures, moveForKey } from './gestures.ts';

/** Draws a board and reports gestures, for every kind of game. It holds no game of its own. */
class BoardView extends View {
  static override styles = styles;

  @property({ attribute: false }) board: Board = solvedBoard({ width: 4, height: 4 });
  /** Shows blank faces, and keeps the position out of the page altogether. */
  @property({ attribute: false }) covered?: boolean;
  /** Celebrates. */
  @property({ attribute: false }) won?: boolean;
  /** A tile to point out. */
  @property({ attribute: false }) marked?: number;
  /** A card over the board. */
  @property({ attribute: false }) card: unknown;
  /** Plays one move and says whether it was made. With none, the tiles are frozen. */
  @property({ attribute: false }) onMove?: (move: Move) => boolean;
  @property({ attribute: false }) onUndo?: () => void;

  /** `board`, with the moves made since it was set: one tap can make several before the next render. */
  private position = Puzzle.from(this.board);
  private readonly gestures = new Gestures(
    () => this.position,
    (moves) => this.slide(moves),
  );

  constructor() {
    super();
    // On the whole tag, so that the keys still work after a press of Undo.
    new Listener(
      this,
      () => this.getRootNode(),
      'keydown',
      (event: KeyboardEvent) => this.onKey(event),
    );
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('board') || !this.hasUpdated) this.position = Puzzle.from(this.board);
  }

  protected override render(): TemplateResult {
    const t = this.words();
    const { gestures, card, onMove } = this;
    const { picture } = this.widget;
    const board = this.covered ? solvedBoard(this.board) : this.board;
    const image = picture ? `url(${JSON.stringify(picture.url)})` : '';
    return html`<div class="stage">
      <div class="tray ${picture ? 'picture' : ''} ${picture?.showsNumbers ? '' : 'bare'}"
        .style=${`--w:${board.width};--h:${board.height};--image:${image}`}>
        <div class="board ${onMove ? 'live' : ''} ${this.won ? 'won' : ''}" part="board" role="application"
          aria-label=${t('board')} aria-description=${onMove ? t('boardHelp') : nothing} tabindex=${onMove ? 0 : -1}
          ?inert=${!!card} @pointerdown=${gestures} @pointermove=${gestures} @pointerup=${gestures}
          @pointercancel=${gestures} @click=${gestures}>
          ${board.tiles.slice(1).map((_, at) => this.renderTile(t, board, at + 1))}
        </div>
      </div>
      ${card ? html`<div class="cover"><div class="card" part="card" tabindex="-1">${card}</div></div>` : html`<p class="unseen">${this.describe()}</p>`}
    </div>`;
  }

  private renderTile(t: Translate, { width, tiles }: Board, tile: number): TemplateResult {
    const cell = tiles.indexOf(tile);
    const [x, y] = [cell % width, Math.floor(cell / width)];
    // The `style` property, unlike the attribute, is allowed under a strict content policy.
    const place = `--x:${x};--y:${y};--row:${Math.floor((tile - 1) / width)};--column:${(tile - 1) % width}`;
    if (this.covered)
      return html`<div class="cell" .style=${place}><span class="tile home" part="tile"></span></div>`;
    const home = cell === tile - 1;
    return html`<button type="button" class="cell" value=${tile} tabindex="-1" .style=${place}
      aria-description=${t('place', { row: y + 1, column: x + 1 })}
      ><span class="tile ${home ? 'home' : ''} ${tile === this.marked ? 'marked' : ''}" part="tile ${home ? 'tile-home' : ''}"><b>${tile}</b></span></button>`;
  }

  /** The board row by row, for a screen reader. */
  private describe(): string {
    const t = this.words();
    const { width, tiles } = this.position;
    return tiles
      .map(
        (tile, cell) =>
          (cell % width ? ', ' : `${cell ? '. ' : ''}${t('row', { row: cell / width + 1 })} `) +
          (tile || t('gap')),
      )
      .join('');
  }

  private onKey(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    // Fields keep their keys, and so does a log, which the arrows scroll.
    if (!this.onMove || target.closest('input,select,textarea,.log')) return;
    const move = moveForKey(event);
    if (move) this.slide([move]);
    else if (/^(z|backspace)$/i.test(event.key) && !event.altKey) this.onUndo?.();
    else if (/^( |Enter)$/.test(event.key) && target.matches('.board,.cell'))
      this.widget.announce(this.describe());
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  private slide(moves: Move[]): void {
    const t = this.words();
    const spoken: string[] = [];
    for (const move of moves) {
      const tile = this.position.tileFor(move);
      if (!tile) break;
      const words = t(opposite(move), { tile });
      // Said before the move, so that what the move leads to, such as a win, has the last word.
      this.widget.announce([...spoken, words].join(', '));
      if (!this.onMove?.(move)) {
        this.widget.announce(spoken.join(', '));
        break;
      }
      this.position.move(move);
      spoken.push(words);
    }
  }
}

define('slideboard-board', BoardView);

export type BoardProps = Pick<BoardView, 'board'> &
  Partial<Pick<BoardView, 'covered' | 'won' | 'marked' | 'card' | 'onMove' | 'onUndo'>>;

/** One template for every state of a game, so that the element stays and its tiles can glide. */
export function boardView({ board, covered, won, marked, card, onMove, onUndo }: BoardProps): TemplateResult {
  return html`<slideboard-board .board=${board} .covered=${covered} .won=${won} .marked=${marked} .card=${card}
    .onMove=${onMove} .onUndo=${onUndo}></slideboard-board>`;
}

export function coveredBoard(size: Size, card: unknown): TemplateResult {
  return boardView({ board: solvedBoard(size), covered: true, card });
}

/** The button that shows the numbers on a picture. Plain tiles need none. */
export function numbersButton(t: Translate, picture: Picture | undefined): TemplateResult | undefined {
  return picture && button(t('numbers'), picture.toggleNumbers, { pressed: picture.showsNumbers });
}

import { html, nothing, type TemplateResult } from 'lit';
import { type Board, neighbour, solvedBoard } from '../../shared/engine/board.ts';
import { type Move, opposite } from '../../shared/engine/move.ts';
import type { SlideboardElement } from '../core/element.ts';
import styles from './board.css';
import { Gestures, moveForKey } from './gestures.ts';
import { Picture } from './picture.ts';

export interface BoardProps {
  /** Asked for again at each gesture: several can come between two renders. */
  board(): Board;
  /** Shows blank faces, and keeps the position out of the page altogether. */
  covered?: boolean;
  /** Celebrates. */
  won?: boolean;
  /** A tile to point out. */
  marked?: number | undefined;
  /** A card over the board. */
  card?: unknown;
  /** Plays one move and says whether it was made. With none, the tiles are frozen. */
  move?: ((move: Move) => boolean) | undefined;
  undo?: (() => void) | undefined;
}

/** Draws a board and reports gestures, for every kind of game. It holds no game of its own. */
export class BoardView {
  private props: BoardProps = { board: () => solvedBoard({ width: 4, height: 4 }) };
  private readonly gestures = new Gestures(
    () => this.props.board(),
    (moves) => this.slide(moves),
  );

  /** The site's picture, cut into the tiles once it has loaded. */
  readonly picture: Picture;

  constructor(private readonly host: SlideboardElement) {
    this.picture = new Picture(host);
  }

  /** For the keys of whatever holds the board and its buttons. */
  readonly onKey = (event: KeyboardEvent): void => {
    const target = event.target as HTMLElement;
    if (!this.props.move || target.closest('input,select,textarea')) return;
    const move = moveForKey(event);
    if (move) this.slide([move]);
    else if (/^(z|backspace)$/i.test(event.key) && !event.altKey) this.props.undo?.();
    else if (/^( |Enter)$/.test(event.key) && target.matches('.board,.cell'))
      this.host.announce(this.describe());
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  render(props: BoardProps): TemplateResult {
    this.props = props;
    const { host, gestures, picture } = this;
    const { image } = picture;
    const t = host.words();
    const { covered, card, move } = props;
    const board = covered ? solvedBoard(props.board()) : props.board();
    host.adopt(styles);
    return html`<div class="stage">
      <div class="tray ${image && 'picture'} ${picture.numbered ? '' : 'bare'}"
        .style=${`--w:${board.width};--h:${board.height};--image:${image}`}>
        <div class="board ${move ? 'live' : ''} ${props.won ? 'won' : ''}" part="board" role="application"
          aria-label=${t('board')} aria-description=${move ? t('boardHelp') : nothing} tabindex=${move ? 0 : -1}
          ?inert=${!!card} @pointerdown=${gestures} @pointermove=${gestures} @pointerup=${gestures}
          @pointercancel=${gestures} @click=${gestures}>
          ${board.tiles.slice(1).map((_, at) => this.renderTile(board, at + 1))}
        </div>
      </div>
      ${card ? html`<div class="cover"><div class="card" part="card" tabindex="-1">${card}</div></div>` : html`<p class="unseen">${this.describe()}</p>`}
    </div>`;
  }

  private renderTile({ width, tiles }: Board, tile: number): TemplateResult {
    const cell = tiles.indexOf(tile);
    const [x, y] = [cell % width, Math.floor(cell / width)];
    // The `style` property, unlike the attribute, is allowed under a strict content policy.
    const place = `--x:${x};--y:${y};--row:${Math.floor((tile - 1) / width)};--column:${(tile - 1) % width}`;
    if (this.props.covered)
      return html`<div class="cell" .style=${place}><span class="tile home" part="tile"></span></div>`;
    const home = cell === tile - 1;
    return html`<button type="button" class="cell" value=${tile} tabindex="-1" .style=${place}
      aria-description=${this.host.words()('place', { row: y + 1, column: x + 1 })}
      ><span class="tile ${home ? 'home' : ''} ${tile === this.props.marked ? 'marked' : ''}" part="tile ${home ? 'tile-home' : ''}"><b>${tile}</b></span></button>`;
  }

  /** The board row by row, for a screen reader. */
  private describe(): string {
    const t = this.host.words();
    const { width, tiles } = this.props.board();
    return tiles
      .map(
        (tile, cell) =>
          (cell % width ? ', ' : `${cell ? '. ' : ''}${t('row', { row: cell / width + 1 })} `) +
          (tile || t('gap')),
      )
      .join('');
  }

  private slide(moves: Move[]): void {
    const t = this.host.words();
    const spoken: string[] = [];
    for (const move of moves) {
      const board = this.props.board();
      const tile = board.tiles[neighbour(board, board.tiles.indexOf(0), move)];
      if (!tile) break;
      // Said before the move, so that what the move leads to, such as a win, has the last word.
      this.host.announce([...spoken, t(opposite(move), { tile })].join(', '));
      if (!this.props.move?.(move)) {
        this.host.announce(spoken.join(', '));
        break;
      }
      spoken.push(t(opposite(move), { tile }));
    }
  }
}

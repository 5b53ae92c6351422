import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { Board } from '../../shared/engine/board.ts';
import { type Move, opposite } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import { define } from '../core/define.ts';
import type { Translate } from '../core/language.ts';
import { View } from '../core/view.ts';
import type { Recording } from '../replay/playback.ts';
import { coach as strings } from '../strings/en/coach.ts';
import styles from './move-list.css';

/** Each move as people read it, such as "12 down": the tile and where it slides, like the arrow keys. */
export function inWords(t: Translate, board: Board, moves: readonly Move[]): string[] {
  const puzzle = Puzzle.from(board);
  return moves.map((move) => {
    const tile = puzzle.tileFor(move) ?? 0;
    puzzle.move(move);
    return t(opposite(move), { tile });
  });
}

/** A recording's moves in words. A click on one fires `jump`; the keyboard has the scrubber for that. */
class MoveList extends View {
  static override styles = styles;

  @property({ attribute: false }) recording!: Recording;
  /** How many of the moves have been made. */
  @property({ attribute: false }) position = 0;
  /** For the last moves, as many as were judged, whether each led away from the goal. */
  @property({ attribute: false }) ledAway: boolean[] = [];

  protected override render(): TemplateResult {
    const t = this.words(strings);
    const { board, moves } = this.recording;
    const unjudged = moves.length - this.ledAway.length;
    return html`<ol class="move-list" part="move-list" tabindex="0" aria-label=${t('moves')}>
      ${inWords(t, board, moves).map((words, at) => {
        const isAway = this.ledAway[at - unjudged];
        return html`<li class=${isAway ? 'away' : ''} aria-current=${at + 1 === this.position || nothing}
          @click=${() => this.notify('jump', at + 1)}>${words}${isAway ? html` <span role="img" aria-label=${t('ledAway')}>✗</span>` : ''}</li>`;
      })}
    </ol>`;
  }

  /** Scrolls the list, and never the page, to the move that has just been made. */
  protected override updated(changed: PropertyValues<this>): void {
    const list = this.querySelector('ol');
    const item = this.querySelector<HTMLElement>('[aria-current]') ?? this.querySelector('li');
    if (!changed.has('position') || !list || !item) return;
    const { offsetTop: top, offsetHeight: height } = item;
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + height - list.clientHeight));
  }
}

define('slideboard-move-list', MoveList);

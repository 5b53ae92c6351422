import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Board } from '../../shared/engine/board.ts';
import { type Move, opposite } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import type { SlideboardElement } from '../core/element.ts';
import type { Playback } from '../replay/playback.ts';
import { coach as strings } from '../strings/en/coach.ts';
import styles from './move-list.css';

/** Each move as people read it, such as "12 down": the tile and where it slides, like the arrow keys. */
export function inWords(host: SlideboardElement, board: Board, moves: readonly Move[]): string[] {
  const t = host.words();
  const puzzle = Puzzle.from(board);
  return moves.map((move) => {
    const tile = puzzle.tileFor(move) ?? 0;
    puzzle.move(move);
    return t(opposite(move), { tile });
  });
}

/** Scrolls the list, and never the page, to the move that has just been made. */
async function follow(host: SlideboardElement): Promise<void> {
  await host.updateComplete;
  const list = host.renderRoot.querySelector('.move-list');
  const item = list?.querySelector<HTMLElement>('[aria-current]') ?? list?.querySelector('li');
  if (!list || !item) return;
  const { offsetTop: top, offsetHeight: height } = item;
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + height - list.clientHeight));
}

/** A playback's moves in words. A click goes to one; the keyboard has the scrubber for that. */
export function renderMoveList(
  host: SlideboardElement,
  playback: Playback,
  ledAway: boolean[],
): TemplateResult {
  const t = host.words(strings);
  const unjudged = playback.moves.length - ledAway.length;
  host.adopt(styles);
  return html`<ol class="move-list" part="move-list" tabindex="0" aria-label=${t('moves')}>
    ${guard([playback.position], () => void follow(host))}
    ${inWords(host, playback.board, playback.moves).map((words, at) => {
      const away = ledAway[at - unjudged];
      return html`<li class=${away ? 'away' : ''} aria-current=${at + 1 === playback.position || nothing}
        @click=${() => playback.jump(at + 1)}>${words}${away ? html` <span role="img" aria-label=${t('ledAway')}>✗</span>` : ''}</li>`;
    })}
  </ol>`;
}

import { html, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Board } from '../../shared/engine/board.ts';
import type { RoomConnection } from './connection.ts';
import type { Standing } from './standings.ts';
import type { RaceWords } from './words.ts';

/** A picture of a board, with the looks of the real one and none of its buttons. */
function renderMiniature({ width, height, tiles }: Board, label: string): TemplateResult {
  const renderTile = (tile: number): TemplateResult => {
    const cell = tiles.indexOf(tile);
    const place = `--x:${cell % width};--y:${Math.floor(cell / width)};--row:${Math.floor((tile - 1) / width)}`;
    return html`<div class="cell" .style=${place}><span class="tile ${cell === tile - 1 ? 'home' : ''}">${tile}</span></div>`;
  };
  return html`<div class="tray" role="img" aria-label=${label} .style=${`--w:${width};--h:${height}`}>
    <div class="board">${tiles.slice(1).map((_, at) => renderTile(at + 1))}</div>
  </div>`;
}

/** The boards of the best who are still racing. The room sends them only to those who are not. */
export function leaders(t: RaceWords, connection: RoomConnection, standings: Standing[]): unknown {
  const { leaders: boards, round } = connection.room ?? {};
  if (!round || !boards?.length) return '';
  const renderLeader = ({ id, tiles }: (typeof boards)[number]): TemplateResult => {
    const name = connection.nameOf(id);
    const { rank, progress = 0 } = standings.find((standing) => standing.id === id) ?? {};
    return html`<li>${renderMiniature({ ...round, tiles }, t('boardOf', { name, progress }))}
      <p><b>${rank}</b> <bdi>${name}</bdi></p></li>`;
  };
  return html`<ol class="leaders" part="leaders" aria-label=${t('leaders')}>
    ${repeat(boards, ({ id }) => id, renderLeader)}
  </ol>`;
}

import { html, type TemplateResult } from 'lit';
import type { Game } from '../../shared/engine/game.ts';
import { now } from '../core/now.ts';

/** A sheet that is made within this of the last move waits for the board to have its moment. */
const FRESH_MS = 1500;

export function hasJustEnded(game: Game): boolean {
  return now() - (game.toJSON().finishedAt ?? 0) < FRESH_MS;
}

/** The result of a solve, under the board. It needs `sheet.css`. */
export function sheet(content: unknown, isFresh: boolean): TemplateResult {
  return html`<div class="card sheet ${isFresh ? 'fresh' : ''}" part="card" tabindex="-1">${content}</div>`;
}

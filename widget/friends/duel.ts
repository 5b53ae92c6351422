// A game against someone's shared result: the pace during play, and the head-to-head after it.
import { html, type TemplateResult } from 'lit';
import { join } from 'lit/directives/join.js';
import type { Challenge } from '../../shared/contract/friends.ts';
import { hueOfStage, nameOfStage } from '../../shared/daily/share-text.ts';
import type { Game } from '../../shared/engine/game.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import { isolate } from '../../shared/text.ts';
import type { Translate } from '../core/language.ts';
import { friends } from '../strings/en/friends.ts';
import { notices } from '../strings/en/notices.ts';
import { result } from '../strings/en/result.ts';

export const duelStrings = { ...friends, ...result, ...notices };
type Words = Translate<typeof duelStrings>;

export function beatThem(t: Translate<typeof friends>, { player, result }: Challenge): string {
  return t('beatThem', { name: isolate(player.name), moves: result.moveCount });
}

export function whoWon(t: Words, { player, result }: Challenge, moveCount: number): string {
  const lead = result.moveCount - moveCount;
  return t(lead > 0 ? 'youWon' : lead < 0 ? 'theyWon' : 'tied', { name: isolate(player.name) });
}

/** For each row from the top that stands finished now, the move that finished it. The last two are left out. */
function finishedRows({ scramble, history }: Game): number[] {
  const puzzle = Puzzle.from(scramble);
  const ends: number[] = [];
  for (let made = 0; made <= history.length; made++) {
    const placed = puzzle.tiles.findIndex((tile, cell) => tile !== cell + 1);
    const rows = Math.min(Math.floor(placed / scramble.width), scramble.height - 2);
    ends.splice(rows);
    while (ends.length < rows) ends.push(made);
    const move = history[made];
    if (move) puzzle.move(move);
  }
  return ends;
}

/** How the player stood at the last row that they finished, or stands now if they are already behind on the next. */
export function renderPace(t: Words, { player, result: { splits } }: Challenge, game: Game): unknown {
  if (splits.length === 0) return '';
  const ends = finishedRows(game);
  const theirs = (stage: number): number => splits.slice(0, stage + 1).reduce((sum, moves) => sum + moves, 0);
  const name = isolate(player.name);
  // If the line is too long, it is the name that is cut short.
  const say = (key: Parameters<Words>[0], stage: number, moves: number): TemplateResult => {
    const parts = t(key, { stage: nameOfStage(t, stage, splits.length), moves, name }).split(name);
    return html`<p class="pace ${key}">${join(parts, html`<span>${name}</span>`)}</p>`;
  };
  const stage = ends.length;
  if (game.moveCount > theirs(stage)) return say('paceBehind', stage, game.moveCount - theirs(stage));
  if (stage === 0) return say('paceTarget', 0, theirs(0));
  const lead = theirs(stage - 1) - (ends.at(-1) ?? 0);
  return say(lead > 0 ? 'paceAhead' : lead < 0 ? 'paceBehind' : 'paceLevel', stage - 1, Math.abs(lead));
}

interface Solve {
  moveCount: number;
  splits: number[];
}

/** Whoever took fewer moves in a stage has it in its row's colour. */
export function renderHeadToHead(t: Words, { player, result }: Challenge, mine: Solve): TemplateResult {
  const stages = result.splits.length === mine.splits.length ? mine.splits : [];
  const { length } = stages;
  const row = (name: string, own: Solve, other: Solve): TemplateResult => {
    const cells = stages.map((_, at) => {
      const isWon = Number(own.splits[at]) < Number(other.splits[at]);
      return html`<td class=${isWon ? 'taken' : ''} .style=${`--hue:${hueOfStage(at, length)}`}>${own.splits[at]}</td>`;
    });
    return html`<tr><th scope="row"><bdi>${name}</bdi></th>${cells}<td><b>${own.moveCount}</b></td></tr>`;
  };
  const headings = stages.map(
    (_, at) =>
      html`<th scope="col" aria-label=${nameOfStage(t, at, length)}>${at < length - 1 ? (length > 3 ? at + 1 : nameOfStage(t, at, length)) : `${at + 1}+${at + 2}`}</th>`,
  );
  return html`<table class="duel" part="splits">
    <thead><tr><td></td>${headings}<th scope="col">${t('moves')}</th></tr></thead>
    <tbody>${row(t('you'), mine, result)}${row(player.name, result, mine)}</tbody>
  </table>`;
}

import { html, type TemplateResult } from 'lit';
import type { PuzzleStats } from '../../shared/contract/statistics.ts';
import { range } from '../../shared/engine/range.ts';
import type { Translate } from '../core/language.ts';
import type { result } from '../strings/en/result.ts';

const BARS = 10;
/** The last bar takes everyone beyond this share of the players, so that a few long games do not squeeze the rest. */
const SHARE_IN_RANGE = 0.95;

interface Bar {
  from: number;
  /** Infinity for the last. */
  to: number;
  players: number;
}

function barsOf({ distribution, total }: PuzzleStats): Bar[] {
  const least = distribution[0]?.moveCount ?? 0;
  let counted = 0;
  let most = least;
  for (const { moveCount, players } of distribution) {
    if (counted < total * SHARE_IN_RANGE) most = moveCount;
    counted += players;
  }
  const width = [2, 4, 10, 20, 40].find((step) => most < least - (least % step) + step * BARS) ?? 60;
  const upTo = (limit: number): number =>
    limit === Infinity
      ? total
      : distribution.reduce((sum, tie) => sum + (tie.moveCount < limit ? tie.players : 0), 0);
  return range(BARS).map((at) => {
    const from = least - (least % width) + at * width;
    const to = at === BARS - 1 ? Infinity : from + width;
    return { from, to, players: upTo(to) - upTo(from) };
  });
}

/** The distribution of moves, with the bar that holds `mine` picked out. */
export function chart(t: Translate<typeof result>, stats: PuzzleStats, mine: number): TemplateResult {
  const bars = barsOf(stats);
  const tallest = Math.max(...bars.map((bar) => bar.players));
  return html`<figure part="chart">
    <div class="chart">${bars.map(({ from, to, players }) => {
      const label = t('chartBar', { range: to === Infinity ? `${from}+` : `${from}–${to - 1}`, players });
      return html`<div role="img" aria-label=${label} title=${label} class=${mine >= from && mine < to ? 'mine' : ''}>
        <i .style=${`height:${(56 * players) / tallest}px`}></i>${from}${to === Infinity ? '+' : ''}</div>`;
    })}</div>
    <figcaption class="quiet">${t('chart')}</figcaption>
  </figure>`;
}

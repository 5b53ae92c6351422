// What lies over the board while no game is being played.
import { html, type TemplateResult } from 'lit';
import { timeOrDash } from '../board/meter.ts';
import { button, figures } from '../core/controls.ts';
import type { Translate } from '../core/language.ts';
import { headlineOf, type Progress } from './progress.ts';

export function readyCard(t: Translate, start: () => void, signIn?: () => void): TemplateResult {
  return html`<h3>${t('ready')}</h3>
    <p class="quiet">${t('goal')}</p>
    ${button(t('start'), start, { kind: 'primary' })}
    ${signIn && button(t('playedBefore'), signIn, { kind: 'link' })}`;
}

export function gaveUpCard(t: Translate): TemplateResult {
  return html`<h3>${t('gaveUp')}</h3><p class="quiet">${t('freeRetry')}</p>`;
}

/** The ranks of the player's best. On a league's page that one comes first, and each says whose it is. */
export function describeRanks(t: Translate, { best, league }: Progress): { label?: string; text: string }[] {
  if (!best?.rank) return [];
  const text = t('rankOf', { rank: best.rank, total: best.total });
  if (!league) return [{ text }];
  const everyone = { label: t('everyone'), text };
  if (!league.rank) return [everyone];
  return [{ label: league.name, text: t('rankOf', { rank: league.rank, total: league.total }) }, everyone];
}

function renderRanks(t: Translate, progress: Progress): TemplateResult {
  const ranks = headlineOf(progress)?.best ? describeRanks(t, progress) : [];
  const delivery = progress.ownSolve?.delivery ?? 'done';
  const excuse = ({ sending: 'sending', waiting: 'waitingShort', done: 'unranked' } as const)[delivery];
  return html`<div class="ranks">
    ${ranks.map(({ label, text }) => html`<p>${label && html`<bdi>${label}</bdi> · `}<b>${text}</b></p>`)}
    ${ranks.length === 0 ? html`<p><b>${t(excuse)}</b></p>` : ''}
  </div>`;
}

export function solvedCard(t: Translate, progress: Progress): TemplateResult {
  const { puzzle, ownSolve } = progress;
  const { moveCount = 0, timeMs, best } = headlineOf(progress) ?? {};
  const isNewBest =
    best?.rank && ownSolve?.moveCount === moveCount && moveCount < (ownSolve.receipt?.bestBefore ?? 0);
  const isBestOlder = ownSolve && ownSolve.moveCount > moveCount;
  const { optimal } = puzzle;
  return html`<h3>${t(isNewBest ? 'newBest' : isBestOlder || !ownSolve ? 'yourBest' : 'congratulations')}</h3>
    ${figures('result', [
      [t('moves'), moveCount],
      [t('time'), timeOrDash(timeMs)],
    ])}
    ${figures('result', [
      [t('par'), puzzle.par],
      [t('points'), best?.rank ? best.points : '–'],
    ])}
    ${renderRanks(t, progress)}
    ${isBestOlder ? html`<p class="quiet">${t('thisTry', { moves: ownSolve.moveCount })}</p>` : ''}
    ${optimal && html`<p class="quiet">${t('bestPossible', { moves: optimal })}${optimal === moveCount ? ` ★ ${t('perfect')}` : ''}</p>`}`;
}

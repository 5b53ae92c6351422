// What the sheet says about a solved puzzle.
import { html, type TemplateResult } from 'lit';
import { timeOrDash } from '../board/meter.ts';
import { figures } from '../core/controls.ts';
import type { Translate } from '../core/language.ts';
import { describeRanks } from '../daily/cards.ts';
import type { Progress } from '../daily/progress.ts';
import type { result } from '../strings/en/result.ts';
import { headlineOf } from './headline.ts';

type Words = Translate<typeof result>;

/** Why no rank is shown. */
function excuseOf({ ownSolve, finish }: Progress): Parameters<Words>[0] {
  if (ownSolve?.delivery === 'sending') return 'sending';
  if (ownSolve?.delivery === 'waiting') return 'waitingShort';
  return (ownSolve ? ownSolve.receipt?.finish : finish) ? 'keepsStreak' : 'unranked';
}

function renderRanks(t: Words, progress: Progress): TemplateResult {
  const ranks = headlineOf(progress)?.best ? describeRanks(t, progress) : [];
  return html`<div class="ranks">
    ${ranks.map(({ label, text }) => html`<p>${label && html`<bdi>${label}</bdi> · `}<b>${text}</b></p>`)}
    ${ranks.length === 0 ? html`<p><b>${t(excuseOf(progress))}</b></p>` : ''}
  </div>`;
}

export function renderResult(t: Words, progress: Progress, streak: number | undefined): TemplateResult {
  const { puzzle, ownSolve } = progress;
  const { moveCount = 0, timeMs, best } = headlineOf(progress) ?? {};
  const isNewBest =
    best?.rank &&
    ownSolve?.receipt?.score?.moveCount === moveCount &&
    moveCount < (ownSolve.receipt.bestBefore ?? 0);
  const isBestOlder = ownSolve && ownSolve.moveCount > moveCount;
  const { optimal } = puzzle;
  const facts = [
    isBestOlder && t('thisTry', { moves: ownSolve.moveCount }),
    optimal && `${t('bestPossible', { moves: optimal })}${optimal === moveCount ? ` ★ ${t('perfect')}` : ''}`,
  ];
  return html`<h3>${t(isNewBest ? 'newBest' : isBestOlder || (!ownSolve && best && !puzzle.contest) ? 'yourBest' : 'congratulations')}</h3>
    ${renderRanks(t, progress)}
    ${figures('result', [
      [t('moves'), moveCount],
      [t('time'), timeOrDash(timeMs)],
      [t('par'), puzzle.par],
      [t('points'), best?.rank ? best.points : '–'],
    ])}
    <p class="row facts">
      ${streak ? html`<b>${t('streakOf', { days: streak })}</b>` : ''}
      ${facts.map((fact) => (fact ? html`<span class="quiet">${fact}</span>` : ''))}
    </p>`;
}

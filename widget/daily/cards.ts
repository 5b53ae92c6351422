// What lies over the board while no game is being played.
import { html, type TemplateResult } from 'lit';
import { formatTime } from '../../shared/engine/time.ts';
import { button, figures } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import type { Play, Verdict } from './saved.ts';

export function readyCard(host: SlideboardElement, start: () => void, signIn?: () => void): TemplateResult {
  const t = host.words();
  return html`<h3>${t('ready')}</h3>
    <p class="quiet">${t('goal')}</p>
    ${button(t('start'), start, { kind: 'primary' })}
    ${signIn && button(t('playedBefore'), signIn, { kind: 'link' })}`;
}

export function gaveUpCard(host: SlideboardElement): TemplateResult {
  const t = host.words();
  return html`<h3>${t('gaveUp')}</h3><p class="quiet">${t('freeRetry')}</p>`;
}

export function solvedCard(
  host: SlideboardElement,
  { game, puzzle }: Play,
  { score, refusal }: Partial<Verdict>,
  waiting: boolean,
): TemplateResult {
  const t = host.words();
  const pending = waiting ? 'waitingShort' : 'sending';
  const optimal = score?.optimal ?? puzzle.optimal;
  return html`<h3>${t('congratulations')}</h3>
    ${figures('result', [
      [t('moves'), game.moveCount],
      [t('time'), formatTime(score?.timeMs ?? game.elapsed(0))],
    ])}
    ${figures('result', [
      [t('par'), puzzle.par],
      [t('points'), score?.points ?? '–'],
    ])}
    <p><b>${score?.rank ? t('rankOf', { rank: score.rank, total: score.total }) : t(score || refusal ? 'unranked' : pending)}</b></p>
    ${optimal && html`<p class="quiet">${t('bestPossible', { moves: optimal })}${optimal === game.moveCount ? ` ★ ${t('perfect')}` : ''}</p>`}`;
}

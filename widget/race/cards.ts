// What covers the board before a round and after it.

import { html, type TemplateResult } from 'lit';
import { formatTime } from '../../shared/engine/time.ts';
import { isolate } from '../../shared/text.ts';
import { figures } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import type { Standing } from './standings.ts';
import type { Visit } from './visit.ts';
import { wordsOf } from './words.ts';

export function countdownCard(host: SlideboardElement, visit: Visit, seconds: number): TemplateResult {
  const t = wordsOf(host);
  return html`<h3>${t(visit.mine ? 'ready' : 'aboutToStart')}</h3>
    <p class="countdown" part="countdown" role="timer">${seconds}</p>
    ${visit.mine ? html`<p class="quiet">${t('controls')}</p>` : ''}`;
}

/** Who won, once that is known. */
function describeWinner(host: SlideboardElement, visit: Visit, [first]: Standing[]): string {
  const t = wordsOf(host);
  if (first?.status !== 'finished') return visit.room?.state === 'finished' ? t('nobodyWon') : '';
  // Isolated, so that a name which runs right to left stays in its place.
  return first.id === visit.playerId ? t('youWon') : t('won', { name: isolate(visit.nameOf(first.id)) });
}

/** How the round went for the player, or for a watcher who won it. The first is the heading. */
export function describeResult(host: SlideboardElement, visit: Visit, standings: Standing[]): string[] {
  const t = wordsOf(host);
  const { mine, run } = visit;
  const winner = describeWinner(host, visit, standings);
  const rank = standings.find(({ id }) => id === mine?.id)?.rank ?? 0;
  if (!mine) return [winner];
  if (mine.status === 'racing') return [t(run?.game.solved ? 'solved' : 'gaveUp'), t('sendingMoves')];
  if (mine.status !== 'finished') return [t(mine.status === 'gave_up' ? 'gaveUp' : 'timed_out'), winner];
  return rank === 1 ? [t('youWon')] : [t('rankOf', { rank, total: standings.length }), winner];
}

export function resultCard(host: SlideboardElement, visit: Visit, standings: Standing[]): TemplateResult {
  const t = wordsOf(host);
  const [heading, remark] = describeResult(host, visit, standings);
  const shown = visit.mine ?? standings[0];
  const result =
    shown?.status === 'finished' &&
    figures('result', [
      [t('moves'), shown.moveCount],
      [t('time'), formatTime(shown.timeMs ?? 0)],
    ]);
  return html`<h3>${heading}</h3>${result || ''}${remark ? html`<p class="quiet">${remark}</p>` : ''}`;
}

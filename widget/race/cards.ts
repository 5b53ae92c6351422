// What covers the board before a round and after it.

import { html, type TemplateResult } from 'lit';
import { formatTime } from '../../shared/engine/time.ts';
import { isolate } from '../../shared/text.ts';
import { figures } from '../core/controls.ts';
import type { RoomConnection } from './connection.ts';
import type { Standing } from './standings.ts';
import type { RaceWords } from './words.ts';

export function countdownCard(t: RaceWords, connection: RoomConnection, seconds: number): TemplateResult {
  return html`<h3>${t(connection.mine ? 'ready' : 'aboutToStart')}</h3>
    <p class="countdown" part="countdown" role="timer">${seconds}</p>
    ${connection.mine ? html`<p class="quiet">${t('controls')}</p>` : ''}`;
}

/** Who won, once that is known. */
function describeWinner(t: RaceWords, connection: RoomConnection, [first]: Standing[]): string {
  if (first?.status !== 'finished') return connection.room?.state === 'finished' ? t('nobodyWon') : '';
  // Isolated, so that a name which runs right to left stays in its place.
  return first.id === connection.playerId
    ? t('youWon')
    : t('won', { name: isolate(connection.nameOf(first.id)) });
}

/** How the round went for the player, or for a watcher who won it. The first is the heading. */
export function describeResult(t: RaceWords, connection: RoomConnection, standings: Standing[]): string[] {
  const { mine, ownGame } = connection;
  const winner = describeWinner(t, connection, standings);
  const rank = standings.find(({ id }) => id === mine?.id)?.rank ?? 0;
  if (!mine) return [winner];
  if (mine.status === 'racing') return [t(ownGame?.game.solved ? 'solved' : 'gaveUp'), t('sendingMoves')];
  if (mine.status !== 'finished') return [t(mine.status === 'gave_up' ? 'gaveUp' : 'timed_out'), winner];
  return rank === 1 ? [t('youWon')] : [t('rankOf', { rank, total: standings.length }), winner];
}

export function resultCard(t: RaceWords, connection: RoomConnection, standings: Standing[]): TemplateResult {
  const [heading, remark] = describeResult(t, connection, standings);
  const shown = connection.mine ?? standings[0];
  const result =
    shown?.status === 'finished' &&
    figures('result', [
      [t('moves'), shown.moveCount],
      [t('time'), formatTime(shown.timeMs ?? 0)],
    ]);
  return html`<h3>${heading}</h3>${result || ''}${remark ? html`<p class="quiet">${remark}</p>` : ''}`;
}

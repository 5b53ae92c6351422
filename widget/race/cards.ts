// What covers the board before a round and after it, and what screen readers hear in its place.
import { html, type ReactiveController, type TemplateResult } from 'lit';
import type { RoomMessage } from '../../shared/contract/race-messages.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { rankRacers } from '../../shared/race/standings.ts';
import { isolate } from '../../shared/text.ts';
import { figures } from '../core/controls.ts';
import type { View } from '../core/view.ts';
import type { RoomConnection } from './connection.ts';
import type { Standing } from './standings.ts';
import { type RaceWords, strings } from './words.ts';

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
function describeResult(t: RaceWords, connection: RoomConnection, standings: Standing[]): string[] {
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

/** Says what happens in a room to those who cannot see it, and keeps the focus where the keys are needed. */
export class Announcer implements ReactiveController {
  private lastSaid = '';
  private lastPhase = '';
  private wasHost: boolean | undefined;

  constructor(
    private readonly host: View,
    private readonly connection: RoomConnection,
  ) {
    host.addController(this);
  }

  /** Before the render, which may take the focused element away. */
  hostUpdate(): void {
    const { room, isHost, refusal } = this.connection;
    if (!room || refusal) return;
    const { widget } = this.host;
    const words = this.describe(room);
    if (words && words !== this.lastSaid) widget.announce(words);
    else if (isHost && this.wasHost === false) widget.announce(this.host.words(strings)('nowHost'));
    this.lastSaid = words;
    this.wasHost = isHost;
    this.moveFocus(room);
  }

  private moveFocus({ round, state }: RoomMessage): void {
    const { canMove, mine } = this.connection;
    const { widget } = this.host;
    const phase = [round?.number, state === 'ready', canMove].join();
    if (phase === this.lastPhase) return;
    this.lastPhase = phase;
    // A racer's clock is about to run, wherever they are on the page. Nobody else is pulled away from it.
    if (canMove) widget.focusOn('.board.live', { scroll: true });
    else if (state === 'ready' && mine) widget.focusOn('.card', { scroll: true });
    else if ((this.host.getRootNode() as ShadowRoot).activeElement?.closest('.main')) widget.focusOn('.card');
  }

  private describe({ state, round }: RoomMessage): string {
    const { connection } = this;
    const t = this.host.words(strings);
    if (state === 'free') return '';
    if (state === 'ready') return t(connection.mine ? 'ready' : 'aboutToStart');
    if (connection.canMove) return t('go');
    return describeResult(t, connection, rankRacers(round?.racers ?? []))
      .filter(Boolean)
      .join('. ');
  }
}

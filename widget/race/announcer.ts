import type { ReactiveController } from 'lit';
import type { RoomMessage } from '../../shared/contract/race-messages.ts';
import { rankRacers } from '../../shared/race/standings.ts';
import type { View } from '../core/view.ts';
import { describeResult } from './cards.ts';
import type { RoomConnection } from './connection.ts';
import { strings } from './words.ts';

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

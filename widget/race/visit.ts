import { getRoom } from '../../shared/client/calls/races.ts';
import { path } from '../../shared/client/connection.ts';
import type { ApiError } from '../../shared/client/error.ts';
import type {
  ClientMessage,
  Racer,
  RoomMessage,
  ServerMessage,
} from '../../shared/contract/race-messages.ts';
import type { Game } from '../../shared/engine/game.ts';
import { toLetters } from '../../shared/engine/move.ts';
import { MAX_MOVES } from '../../shared/engine/notation.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Socket } from '../core/socket.ts';
import { Run } from './run.ts';

/** `spectator` watches under no name, so it takes no seat from the same player in another window. */
export type Role = 'racer' | 'watcher' | 'spectator';

export interface Refusal {
  code: string;
  detail: string;
}

/** A stay in one room: the connection, the room as it was last told, and the player's own run. */
export class Visit {
  room: RoomMessage | undefined;
  playerId: string | null = null;
  run: Run | undefined;
  /** The room has answered on the present connection. */
  welcomed = false;
  /** A connection has failed, and none has been welcomed since. */
  troubled = false;
  /** Why the visit is over. */
  ending: Refusal | undefined;
  /** Why the room refused the host's last request. */
  complaint = '';
  private socket: Socket<ServerMessage, ClientMessage> | undefined;
  private identity = '';
  private refusal: Refusal | undefined;
  private requested = false;
  private lookingForRoom = false;
  /** The room's clock less this device's. */
  private offset = -Infinity;

  constructor(
    private readonly host: SlideboardElement,
    readonly code: string,
    readonly role: Role,
  ) {}

  /** The player's row in the round, unless they only watch it. */
  get mine(): Racer | undefined {
    if (this.role !== 'racer') return undefined;
    return this.room?.round?.racers.find(({ id }) => id === this.playerId);
  }

  get isHost(): boolean {
    return !!this.playerId && this.room?.hostId === this.playerId;
  }

  get canMove(): boolean {
    return this.mine?.status === 'racing' && this.run?.game.state === 'playing';
  }

  nameOf(id: string | null | undefined): string {
    return this.room?.people.find((person) => person.id === id)?.name ?? '';
  }

  /** One of the room's instants on this device's clock. */
  localTime(instant: number): number {
    return instant - this.offset;
  }

  /** Before each render: the element may be back on the page, or the player may be another or renamed. */
  stayConnected(): void {
    const { host } = this;
    const player = this.role === 'spectator' ? undefined : host.server.player;
    const identity = JSON.stringify([player?.token, player?.name]);
    if (this.ending || host.signal.aborted) return;
    if (this.socket?.closed === false && identity === this.identity) return;
    this.leave();
    this.identity = identity;
    this.socket = new Socket(host, path`/rooms/${this.code}/socket`, {
      open: () => this.socket?.send({ type: 'hello', token: player?.token, watch: this.role !== 'racer' }),
      message: (message) => {
        this.receive(message);
        host.refresh();
      },
      drop: () => this.drop(),
    });
  }

  leave(): void {
    this.welcomed = false;
    this.socket?.close();
  }

  request(message: Extract<ClientMessage, { type: 'start' | 'configure' }>): void {
    this.requested = true;
    this.complaint = '';
    if (this.welcomed) this.socket?.send(message);
    this.host.refresh();
  }

  /** Moves, undoes or gives up, at once on the player's own board. Gives false if nothing came of it. */
  act(deed: (game: Game, now: number) => boolean): boolean {
    const { run } = this;
    if (!run || !this.canMove || !deed(run.game, Date.now())) return false;
    const { game, entry } = run;
    if (game.moveCount >= MAX_MOVES) game.giveUp(Date.now());
    run.save();
    // The moves of one tap go as one message.
    queueMicrotask(() => this.sendNews());
    if (game.solved) {
      const { scramble: board, history, moveCount } = game;
      const solve = { board, moves: toLetters(history), moveCount, timeMs: game.elapsed(0) };
      this.host.emit('solve', { room: entry.room, round: entry.round, ...solve });
    }
    return true;
  }

  private sendNews(): void {
    if (!this.welcomed || this.mine?.status !== 'racing') return;
    for (const message of this.run?.takeNews() ?? []) this.socket?.send(message);
  }

  private receive(message: ServerMessage): void {
    const { room, run } = this;
    if (message.type === 'welcome') {
      this.playerId = message.playerId;
      this.welcomed = true;
      this.troubled = false;
      this.refusal = undefined;
      this.offset = -Infinity;
    } else if (message.type === 'room') this.takeRoom(message);
    else if (message.type === 'progress' && room?.round?.number === message.round) {
      const moved = new Map(message.racers.map((racer) => [racer.id, racer]));
      room.round.racers = room.round.racers.map((racer) => moved.get(racer.id) ?? racer);
      room.leaders = message.leaders;
    } else if (message.type === 'sync' && run?.entry.round === message.round) {
      run.sync(message.moves);
      this.sendNews();
    } else if (message.type === 'error') {
      this.refusal = message;
      // Refused moves are put right by the `sync` that follows them, and need no words.
      if (this.requested) this.complaint = message.detail;
    }
  }

  private takeRoom(room: RoomMessage): void {
    const { host, playerId: player, run } = this;
    const { code, round } = room;
    if (room.state !== this.room?.state) [this.requested, this.complaint] = [false, ''];
    this.room = room;
    // The message that was quickest on its way tells the time best.
    this.offset = Math.max(this.offset, room.now - Date.now());
    if (!round?.tiles || !player || !this.mine) this.run = undefined;
    else if (run?.entry.round !== round.number || run.entry.player !== player) {
      const board = { width: round.width, height: round.height, tiles: round.tiles };
      const entry = { room: code, round: round.number, player };
      this.run = new Run(host.server.store, entry, board, this.localTime(round.startsAt));
      if (this.run.fresh && this.canMove) host.emit('start', { room: code, round: round.number, board });
    }
  }

  private drop(): void {
    if (this.socket?.closed) this.ending = this.refusal ?? { code: '', detail: '' };
    else if (!this.welcomed) this.lookForRoom();
    this.welcomed = false;
    this.troubled = true;
    this.host.refresh();
  }

  /** A browser does not say why a WebSocket was refused, so the room is asked for over HTTP. */
  private async lookForRoom(): Promise<void> {
    if (this.lookingForRoom) return;
    this.lookingForRoom = true;
    try {
      await getRoom(this.host.server, this.code);
    } catch (error) {
      const { code, message } = error as ApiError;
      if (code !== 'not_found' && code !== 'switched_off') return;
      this.ending = { code, detail: message };
      this.leave();
      this.host.refresh();
    } finally {
      this.lookingForRoom = false;
    }
  }
}

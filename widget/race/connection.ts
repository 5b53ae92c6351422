import type { ReactiveController } from 'lit';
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
import { now } from '../core/now.ts';
import { Socket } from '../core/socket.ts';
import type { View } from '../core/view.ts';
import { MAX_CLOCK_SHIFT_MS } from '../store/plays.ts';
import type { Refusal, Role } from './navigation.ts';
import { OwnGame } from './own-game.ts';

interface RoomHost extends View {
  readonly code: string;
  readonly joinAs: Role;
}

/** The socket to one room, the room as it last described itself, and the player's own game in it. */
export class RoomConnection implements ReactiveController {
  room: RoomMessage | undefined;
  playerId: string | null = null;
  ownGame: OwnGame | undefined;
  /** A connection has failed, and none has been welcomed since. */
  isTroubled = false;
  /** Set once the room has turned the player away for good. */
  refusal: Refusal | undefined;
  /** The code with which the room refused the host's last request. */
  requestError = '';
  private socket: Socket<ServerMessage, ClientMessage> | undefined;
  /** The room has answered on the present connection. */
  private isWelcomed = false;
  private identity = '';
  private lastError: Refusal | undefined;
  private hasRequested = false;
  private isCheckingRoom = false;
  /** The room's clock less this device's. */
  private clockOffset = -Infinity;

  constructor(private readonly host: RoomHost) {
    host.addController(this);
  }

  /** The player's row in the round, unless they only watch it. */
  get mine(): Racer | undefined {
    if (this.host.joinAs !== 'racer') return undefined;
    return this.room?.round?.racers.find(({ id }) => id === this.playerId);
  }

  get isHost(): boolean {
    return !!this.playerId && this.room?.hostId === this.playerId;
  }

  get canMove(): boolean {
    return this.mine?.status === 'racing' && this.ownGame?.game.state === 'playing';
  }

  /** The round has begun, and the room has no result of the player's yet. */
  get isRacing(): boolean {
    return this.room?.state === 'playing' && this.mine?.status === 'racing';
  }

  nameOf(id: string | null | undefined): string {
    return this.room?.people.find((person) => person.id === id)?.name ?? '';
  }

  /** One of the room's instants on this device's clock. */
  localTime(instant: number): number {
    return instant - this.clockOffset;
  }

  /** Connects at first, when the element is back on the page, and when the player is another or is renamed. */
  hostUpdated(): void {
    const { store, code, joinAs } = this.host;
    const player = joinAs === 'spectator' ? undefined : store.player;
    const identity = JSON.stringify([player?.token, player?.name]);
    if (this.refusal || (this.socket?.isClosed === false && identity === this.identity)) return;
    this.disconnect();
    this.identity = identity;
    this.socket = new Socket(store.api, path`/rooms/${code}/socket`, {
      onOpen: () => this.socket?.send({ type: 'hello', token: player?.token, watch: joinAs !== 'racer' }),
      onMessage: (message) => this.receive(message),
      onDrop: () => this.onDrop(),
    });
  }

  hostDisconnected(): void {
    this.disconnect();
  }

  /** One of the things that only the room's host may ask for. */
  request(message: Extract<ClientMessage, { type: 'start' | 'configure' }>): void {
    this.hasRequested = true;
    this.requestError = '';
    this.host.requestUpdate();
    if (!this.isWelcomed) return;
    // Shown at once, or the controls would spring back until the room answers.
    if (message.type === 'configure' && this.room) Object.assign(this.room.settings, message.settings);
    this.socket?.send(message);
  }

  /** Moves, undoes or gives up, at once on the player's own board. Gives false if nothing came of it. */
  play(apply: (game: Game, now: number) => boolean): boolean {
    const { ownGame } = this;
    if (!ownGame || !this.canMove || !apply(ownGame.game, now())) return false;
    const { game, entry } = ownGame;
    if (game.moveCount >= MAX_MOVES) game.giveUp(now());
    // The moves of one tap go as one message. Queued before the save, which leads to a render.
    queueMicrotask(() => this.sendUnsent());
    ownGame.save();
    if (game.solved) {
      const { scramble: board, history, moveCount } = game;
      const solve = { board, moves: toLetters(history), moveCount, timeMs: game.elapsed(0) };
      this.host.emit('slideboard-solve', { room: entry.room, round: entry.round, ...solve });
    }
    return true;
  }

  giveUp(): void {
    this.play((game, now) => game.giveUp(now));
  }

  private disconnect(): void {
    this.isWelcomed = false;
    this.socket?.close();
  }

  private sendUnsent(): void {
    if (!this.isWelcomed || this.mine?.status !== 'racing') return;
    for (const message of this.ownGame?.takeUnsent() ?? []) this.socket?.send(message);
  }

  private receive(message: ServerMessage): void {
    const { room, ownGame } = this;
    if (message.type === 'welcome') {
      this.playerId = message.playerId;
      this.isWelcomed = true;
      this.isTroubled = false;
      this.lastError = undefined;
      this.clockOffset = -Infinity;
    } else if (message.type === 'probe') this.socket?.ping();
    else if (message.type === 'room') this.receiveRoom(message);
    else if (message.type === 'progress' && room?.round?.number === message.round) {
      const moved = new Map(message.racers.map((racer) => [racer.id, racer]));
      room.round.racers = room.round.racers.map((racer) => moved.get(racer.id) ?? racer);
      room.leaders = message.leaders;
    } else if (message.type === 'sync' && ownGame?.entry.round === message.round) {
      ownGame.sync(message.moves);
      this.sendUnsent();
    } else if (message.type === 'error') {
      this.lastError = message;
      // Refused moves are put right by the `sync` that follows them, and need no words.
      if (this.hasRequested) this.requestError = message.code;
    }
    this.host.requestUpdate();
  }

  private receiveRoom(room: RoomMessage): void {
    const { host, playerId: player, ownGame } = this;
    const { code, round } = room;
    if (room.state !== this.room?.state) [this.hasRequested, this.requestError] = [false, ''];
    this.room = room;
    // The message that was quickest on its way tells the time best, unless our clock has leapt ahead since.
    const offset = room.now - now();
    if (offset > this.clockOffset || offset < this.clockOffset - MAX_CLOCK_SHIFT_MS)
      this.clockOffset = offset;
    if (!round?.tiles || !player || !this.mine) this.ownGame = undefined;
    else if (ownGame?.entry.round !== round.number || ownGame.entry.player !== player) {
      const board = { width: round.width, height: round.height, tiles: round.tiles };
      const entry = { room: code, round: round.number, player };
      this.ownGame = new OwnGame(host.store.storage, entry, board, this.localTime(round.startsAt));
      if (this.ownGame.isNew && this.canMove)
        host.emit('slideboard-start', { room: code, round: round.number, board });
    }
  }

  private onDrop(): void {
    if (this.socket?.isClosed) this.refusal = this.lastError ?? { code: '' };
    else if (!this.isWelcomed) this.checkRoomExists();
    this.isWelcomed = false;
    this.isTroubled = true;
    this.host.requestUpdate();
  }

  /** A browser does not say why a WebSocket was refused, so the room is asked for over HTTP. */
  private async checkRoomExists(): Promise<void> {
    if (this.isCheckingRoom) return;
    this.isCheckingRoom = true;
    try {
      await getRoom(this.host.store, this.host.code);
    } catch (error) {
      const { code } = error as ApiError;
      if (code !== 'not_found' && code !== 'switched_off') return;
      this.refusal = { code };
      this.disconnect();
      this.host.requestUpdate();
    } finally {
      this.isCheckingRoom = false;
    }
  }
}

import type { RoomMessage, ServerMessage } from '../../../shared/contract/race-messages.ts';
import { rankRacers } from '../../../shared/race/standings.ts';
import { sendText } from '../../platform/http/socket.ts';
import type { Runtime } from '../../platform/runtime.ts';
import type { Guests } from './guests.ts';
import { hostOf, type Lobby, stateOf, waitEndsAt } from './lobby.ts';
import { isRace, presentRunner, type Round } from './round.ts';

/** A client gets at most one broadcast in this time, however many are racing. */
const BROADCAST_INTERVAL_MS = 100;
const LEADERS = 3;

function leadersOf(round: Round): RoomMessage['leaders'] {
  const racing = round.runners.filter((runner) => runner.status === 'racing');
  return rankRacers(racing.map((runner) => ({ ...presentRunner(round, runner), tiles: [...runner.tiles] })))
    .slice(0, LEADERS)
    .map(({ id, tiles }) => ({ id, tiles }));
}

/** Collects changes, and sends them to everyone in the room at intervals. An idle room has no timer, so it can hibernate. */
export class Broadcaster {
  readonly names = new Map<string, string>();
  private readonly moved = new Set<string>();
  private roomChanged = false;
  private timer: ReturnType<typeof setTimeout> | null = null;

  constructor(
    private readonly guests: Guests,
    private readonly runtime: Runtime,
  ) {}

  noteMove(lobby: Lobby, id: string): void {
    this.moved.add(id);
    this.timer ??= setTimeout(() => this.broadcast(lobby), BROADCAST_INTERVAL_MS);
  }

  noteChange(lobby: Lobby): void {
    this.roomChanged = true;
    this.timer ??= setTimeout(() => this.broadcast(lobby), BROADCAST_INTERVAL_MS);
  }

  /** Sends the changes collected since the last broadcast. */
  broadcast(lobby: Lobby): void {
    const { round } = lobby;
    const moved = round?.runners.filter(({ id }) => this.moved.has(id)) ?? [];
    const news: ServerMessage =
      this.roomChanged || !round
        ? this.describe(lobby)
        : {
            type: 'progress',
            round: round.number,
            racers: moved.map((runner) => presentRunner(round, runner)),
          };
    clearTimeout(this.timer);
    this.timer = null;
    this.roomChanged = false;
    this.moved.clear();

    const plain = JSON.stringify(news);
    const full = round?.state === 'playing' ? JSON.stringify({ ...news, leaders: leadersOf(round) }) : plain;
    const racing = new Set(round?.runners.filter(({ status }) => status === 'racing').map(({ id }) => id));
    for (const [socket, { playerId = '' }] of this.guests.present)
      sendText(socket, racing.has(playerId) ? plain : full);
  }

  describe(lobby: Lobby): RoomMessage {
    const { code, settings, members, round } = lobby;
    const guests = this.guests.present.map(([, guest]) => guest);
    const roles = new Map(guests.map(({ playerId, role }) => [playerId, role]));
    const wins = new Map(members.map((member) => [member.id, member.wins]));
    const runners = new Set(round?.runners.map(({ id }) => id));
    const ids = new Set([...wins.keys(), ...runners, ...guests.flatMap(({ playerId }) => playerId ?? [])]);
    return {
      type: 'room',
      now: this.runtime.now(),
      code: code.toUpperCase(),
      state: stateOf(lobby),
      settings,
      hostId: hostOf(lobby, guests) ?? null,
      online: guests.length,
      people: [...ids]
        .filter((id) => roles.has(id) || runners.has(id) || wins.get(id))
        .map((id) => ({
          id,
          name: this.names.get(id) ?? '…',
          wins: wins.get(id) ?? 0,
          online: roles.has(id),
          watching: roles.get(id) === 'watcher',
        })),
      round: round
        ? {
            number: round.number,
            width: round.board.width,
            height: round.board.height,
            startsAt: round.startsAt,
            endsAt: round.endsAt,
            waitEndsAt: waitEndsAt(lobby),
            tiles: round.state === 'ready' ? null : [...round.board.tiles],
            racers: round.runners.map((runner) => presentRunner(round, runner)),
            raceId: round.saved && isRace(round) ? round.id : null,
          }
        : null,
    };
  }
}

import { DurableObject } from 'cloudflare:workers';
import { CLOSE_FOR_GOOD } from '../../../shared/contract/socket.ts';
import { AlarmClock } from '../../platform/alarm-clock.ts';
import { HOUR } from '../../platform/calendar.ts';
import { acceptSocket, closeSocket, sendText } from '../../platform/http/socket.ts';
import { systemRuntime } from '../../platform/runtime.ts';
import { type Env, type Services, servicesFor } from '../../platform/services.ts';
import { isOff } from '../../platform/settings.ts';
import { type Clock, changeGame } from './change.ts';
import { deadlineOf, needsSearch, parseGame } from './storage/stored.ts';
import { postponeDeadline } from './storage/writes.ts';

const GAME_KEY = 'game';
const MAX_SOCKETS = 200;
/** The only message on a socket. Each page then asks the API, which shows it what its own player may see. */
const CHANGED = JSON.stringify({ type: 'changed' });

/** Applies one game's deadlines when they pass, and tells its open pages of changes. It stores only the game's id. */
export class GameClock extends DurableObject<Env> implements Clock {
  private readonly alarmClock = new AlarmClock(this.ctx.storage);

  /** Only ever moves the alarm earlier. When it fires, it reads the game and schedules the next one. */
  async scheduleAlarm(id: string, at: number): Promise<void> {
    const { storage } = this.ctx;
    if (!storage.kv.get(GAME_KEY)) storage.kv.put(GAME_KEY, id);
    await this.alarmClock.ringBy(at);
  }

  async changed(id: string, at: number | null): Promise<void> {
    for (const socket of this.ctx.getWebSockets()) sendText(socket, CHANGED);
    await this.follow(id, at);
  }

  override fetch(): Response {
    const isFull = this.ctx.getWebSockets().length >= MAX_SOCKETS;
    return isFull ? new Response(null, { status: 503 }) : acceptSocket(this.ctx, {});
  }

  override webSocketMessage(socket: WebSocket): void {
    closeSocket(socket, CLOSE_FOR_GOOD, 'This socket takes nothing but "ping".');
  }

  override webSocketClose(socket: WebSocket): void {
    closeSocket(socket);
  }

  /** If this throws, the runtime retries it a few times. After that, the hourly upkeep schedules it again. */
  override async alarm(): Promise<void> {
    const id = this.ctx.storage.kv.get<string>(GAME_KEY);
    if (!id) return;
    const services = servicesFor(systemRuntime, this.env, this.ctx);
    if (isOff(this.env.TEAM_GAMES)) return this.postpone(services, id);
    const row = await changeGame(services, id, { clock: this });
    const game = row && parseGame(row);
    await this.follow(id, game ? deadlineOf(game) : null);
    if (game && needsSearch(game)) {
      const { width, height } = game.settings;
      const optimal = await this.env.SOLVER.getByName('games').measure({
        width,
        height,
        tiles: game.scramble ?? [],
      });
      await changeGame(services, id, { clock: this, act: (draft) => Object.assign(draft.game, { optimal }) });
    }
  }

  /** Nobody can play while team games are switched off, so nobody misses a turn. */
  private async postpone({ db, runtime }: Services, id: string): Promise<void> {
    const at = runtime.now() + HOUR;
    await db.all(postponeDeadline({ id, at }));
    await this.scheduleAlarm(id, at);
  }

  private async follow(id: string, at: number | null): Promise<void> {
    const { storage } = this.ctx;
    if (at !== null) return this.scheduleAlarm(id, at);
    if (!storage.kv.get(GAME_KEY)) return;
    await storage.deleteAlarm();
    await storage.deleteAll();
  }
}

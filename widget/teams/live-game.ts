import { html, type ReactiveController, type TemplateResult } from 'lit';
import { getGame } from '../../shared/client/calls/games.ts';
import { type Connection, path } from '../../shared/client/connection.ts';
import type { GamePage } from '../../shared/contract/games.ts';
import { Alarm } from '../core/alarm.ts';
import { Load } from '../core/load.ts';
import { now } from '../core/now.ts';
import { Socket } from '../core/socket.ts';
import type { View } from '../core/view.ts';
import { History } from './history.ts';
import { isPlaying, slotAt, slotsOf } from './slots.ts';
import { nameOf, strings } from './words.ts';

/** The line at the top of a game's page: what the reader has just done, or what has happened to its players. */
class News implements ReactiveController {
  private shown: GamePage | undefined;
  /** The latest event. It stays until the next one, or the next turn. */
  private latest = '';

  constructor(
    private readonly host: View,
    private readonly game: () => GamePage | undefined,
  ) {
    host.addController(this);
  }

  hostUpdate(): void {
    const game = this.game();
    const before = this.shown;
    this.shown = game;
    if (!game || !before || game === before) return;
    const isSameTurn = game.status === before.status && game.turn?.number === before.turn?.number;
    const isSameRole = isPlaying(game) === isPlaying(before);
    this.latest = this.describeDepartures(before, game) || (isSameTurn && isSameRole ? this.latest : '');
  }

  /** For what the reader did, where the button that did it is gone. */
  say(text: string): void {
    this.hostUpdate();
    this.latest = text;
    this.host.requestUpdate();
  }

  /** The live region is always there, as a screen reader does not read one that arrives with its words. */
  render(game: GamePage): TemplateResult {
    const text = game.me.removed
      ? this.host.words(strings)('youWereRemoved')
      : this.latest || this.describeMiss(game);
    return html`<p class=${text ? 'notice news' : 'unseen'} role="status">${text}</p>`;
  }

  private describeDepartures(before: GamePage, game: GamePage): string {
    const t = this.host.words(strings);
    const present = slotsOf(game).map(({ player }) => player?.id);
    const gone = slotsOf(before).findLast(({ player }) => player && !present.includes(player.id))?.player;
    if (!gone) return '';
    return gone.id === this.host.store.player?.id ? t('youLeft') : t('playerGone', { name: nameOf(t, gone) });
  }

  private describeMiss(game: GamePage): string {
    const t = this.host.words(strings);
    const last = game.turns.at(-1);
    if (game.status !== 'running' || !last?.skipped) return '';
    const isMine = isPlaying(game) && last.player?.id === slotAt(game, game.me.slot ?? 0)?.player?.id;
    return isMine ? t('youMissed') : t('playerMissed', { name: nameOf(t, last.player) });
  }
}

/** "Last seen" and "vanished" change with time alone, which the socket does not report. */
const STALE_MS = 300_000;
/** Without a socket, or after an error, it asks this often. */
const POLL_MS = 10_000;

interface GameHost extends View {
  readonly gameId: string;
  readonly linkCode?: string | undefined;
}

/** One game as the server last showed it to this reader, kept up to date. */
export class LiveGame implements ReactiveController {
  readonly load: Load<[], GamePage>;
  readonly news: News;
  readonly history: History;
  private socket: Socket<unknown, never> | undefined;
  private isDropped = false;
  /** Counts the signs that the game has changed. An answer to a request that was sent before one may be out of date. */
  private changes = 0;
  private readAt = 0;

  constructor(private readonly host: GameHost) {
    host.addController(this);
    this.load = new Load(host, {
      args: () => [],
      fetch: (): Promise<GamePage> => {
        this.readAt = now();
        return host.store.call(getGame, host.gameId, host.linkCode);
      },
      revision: () => `${host.store.revision} ${host.store.token}`,
    });
    this.news = new News(host, () => this.game);
    this.history = new History(host, () => this.game);
    new Alarm(
      host,
      () => Math.max(this.readAt + (this.isTroubled ? POLL_MS : STALE_MS), this.load.retryAt),
      () => this.isGone || this.reload(),
    );
  }

  get game(): GamePage | undefined {
    return this.isGone ? undefined : this.load.value;
  }

  /** The game was deleted, never was, or team games are switched off. */
  get isGone(): boolean {
    return this.load.error?.status === 404;
  }

  /** What is shown may be out of date. */
  get isTroubled(): boolean {
    return this.isDropped || !!this.load.error;
  }

  hostUpdated(): void {
    if (!this.game) this.socket?.close();
    else if (!this.socket || this.socket.isClosed) this.connect();
  }

  hostDisconnected(): void {
    this.socket?.close();
  }

  /** Makes a call that changes the game, as this device's player, and shows its answer. */
  async change<Rest extends unknown[]>(
    route: (to: Connection, id: string, ...rest: Rest) => Promise<GamePage>,
    ...rest: Rest
  ): Promise<GamePage> {
    const before = ++this.changes;
    try {
      const game = await this.host.store.call(route, this.host.gameId, ...rest);
      this.load.take(game);
      if (this.changes++ !== before) this.reload();
      return game;
    } catch (error) {
      // A refusal often means that the game has moved on.
      this.reload();
      throw error;
    }
  }

  /** A hidden tab does not look, or its player would count as present. It catches up when it is shown again. */
  private reload(): void {
    this.changes++;
    if (!document.hidden) this.load.reload();
  }

  private connect(): void {
    const onNews = (): void => {
      this.isDropped = false;
      this.reload();
    };
    this.socket = new Socket(this.host.store.api, path`/games/${this.host.gameId}/socket`, {
      onOpen: onNews,
      onMessage: onNews,
      onDrop: (): void => {
        this.isDropped = true;
        this.host.requestUpdate();
      },
    });
  }
}

import { checkSize, type Size } from '../../shared/engine/board.ts';
import { parseSize } from '../../shared/engine/board-text.ts';
import { Game } from '../../shared/engine/game.ts';
import { toLetters } from '../../shared/engine/move.ts';
import type { SlideboardElement } from '../core/element.ts';
import type { PracticeSolve } from '../tags.d.ts';
import { type Deal, drawBoard, LEVELS, type Level } from './deal.ts';
import { record } from './records.ts';

interface Setup extends Size {
  level: Level;
  autostart: boolean;
}

interface Saved {
  /** The attributes under which it was played. Under others, it is not resumed. */
  signature: string;
  deal: Deal;
  game: unknown;
  assisted: boolean;
}

/** The practice game on an element: its setup, its board and its storage. It draws nothing. */
export class Table {
  setup: Setup;
  game: Game;
  /** None while the board is free. */
  deal: Deal | undefined;
  /** The player has had help with this board, in this try or an earlier one. */
  assisted = false;
  beatBest = false;

  /** The attributes have the first word, and then what the player chose last time. */
  constructor(
    private readonly host: SlideboardElement,
    readonly signature: string,
  ) {
    const { store } = host.server;
    const last = store.get<Setup>('practice:setup');
    const sizes = [parseSize(host.option('size') ?? ''), last as Size];
    const { width, height } = sizes.find((size) => size && checkSize(size).ok) ?? { width: 4, height: 4 };
    const level = host.choice('difficulty', LEVELS) ?? LEVELS.find((one) => one === last.level) ?? 'normal';
    this.setup = { width, height, level, autostart: host.flag('autostart') || last.autostart === true };

    const saved = store.get<Saved>('practice:game');
    const game = saved.signature === signature ? Game.restore(saved.game) : undefined;
    this.game = game?.state === 'playing' ? game : Game.free(width, height);
    if (this.game !== game) return;
    const { level: dealt, date } = saved.deal ?? {};
    this.deal = {
      board: game.scramble,
      level: LEVELS.find((one) => one === dealt),
      date: Date.parse(date ?? '') ? date : undefined,
    };
    this.assisted = !!saved.assisted;
  }

  /** A game in progress stays. Any other board makes way for one of the new kind. */
  change(changes: Partial<Setup>): void {
    this.setup = { ...this.setup, ...changes };
    this.host.server.store.set('practice:setup', this.setup);
    if (this.game.state === 'playing' || 'autostart' in changes) return;
    if (changes.level || this.game.state === 'ready') {
      this.take(drawBoard(this.setup, this.setup.level), false);
    } else {
      this.deal = undefined;
      this.game = Game.free(this.setup.width, this.setup.height);
    }
  }

  take(deal: Deal, start: boolean = this.setup.autostart): void {
    if (!this.game.deal(deal.board)) return;
    this.assisted &&= `${deal.board.tiles}` === `${this.deal?.board.tiles}`;
    this.deal = deal;
    this.beatBest = false;
    if (start) this.start();
    this.host.refresh();
  }

  start(): void {
    const { scramble: board } = this.game;
    if (this.act((game, now) => game.start(now))) queueMicrotask(() => this.host.emit('start', { board }));
  }

  assist(): void {
    this.assisted = true;
    this.save();
  }

  act(change: (game: Game, now: number) => boolean): boolean {
    const { game, deal, assisted } = this;
    if (!change(game, Date.now())) return false;
    if (game.solved && deal) {
      const result = { moveCount: game.moveCount, timeMs: game.elapsed(0) };
      this.beatBest = !assisted && record(this.host.server.store, deal, result);
      const solve: PracticeSolve = {
        board: game.scramble,
        moves: toLetters(game.history),
        ...result,
        assisted,
      };
      queueMicrotask(() => this.host.emit('solve', solve));
    }
    this.save();
    return true;
  }

  private save(): void {
    const { signature, deal, game, assisted } = this;
    this.host.server.store.set(
      'practice:game',
      game.state === 'playing' ? { signature, deal, game, assisted } : undefined,
    );
  }
}

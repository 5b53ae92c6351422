import { checkSize, type Size } from '../../shared/engine/board.ts';
import { parseSize } from '../../shared/engine/board-text.ts';
import { Game } from '../../shared/engine/game.ts';
import { toLetters } from '../../shared/engine/move.ts';
import type { View } from '../core/view.ts';
import { readChoice } from '../tags/attributes.ts';
import { type Deal, drawBoard, LEVELS, type Level } from './deal.ts';
import { type Opening, signatureOf } from './opening.ts';
import { addRecord } from './records.ts';

/** The kind of board that New game deals. */
export interface Setup extends Size {
  level: Level;
  autostart: boolean;
}

interface Saved {
  /** Of the attributes under which it was played. */
  signature: string;
  deal: Deal;
  game: unknown;
  assisted: boolean;
}

/** The state of a practice view: its setup, its game and their storage. It draws nothing. */
export class PracticeGame {
  setup: Setup;
  game: Game;
  /** None while the board is free. */
  deal: Deal | undefined;
  /** The player has had help with this board, in this try or an earlier one. */
  assisted = false;
  beatBest = false;
  private readonly signature: string;

  /** The attributes have the first word, and then what the player chose last time. */
  constructor(
    private readonly host: View,
    opening: Opening,
  ) {
    const { storage } = host.store;
    const last = storage.get<Setup>('practice:setup');
    const sizes = [parseSize(opening.size ?? ''), last as Size];
    const { width, height } = sizes.find((size) => size && checkSize(size).ok) ?? { width: 4, height: 4 };
    const level = readChoice(opening.difficulty, LEVELS) ?? readChoice(last.level, LEVELS) ?? 'normal';
    this.setup = {
      width,
      height,
      level,
      autostart: opening.autostart !== undefined || last.autostart === true,
    };
    this.signature = signatureOf(opening);

    const saved = storage.get<Saved>('practice:game');
    const game = saved.signature === this.signature ? Game.restore(saved.game) : undefined;
    this.game = game?.state === 'playing' ? game : Game.free(width, height);
    if (this.game !== game) return;
    const { level: dealt, date } = saved.deal ?? {};
    this.deal = {
      board: game.scramble,
      level: readChoice(dealt, LEVELS),
      date: Date.parse(date ?? '') ? date : undefined,
    };
    this.assisted = !!saved.assisted;
  }

  /** A game in progress stays. Any other board makes way for one of the new kind. */
  changeSetup(changes: Partial<Setup>): void {
    this.setup = { ...this.setup, ...changes };
    this.host.store.storage.set('practice:setup', this.setup);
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
    this.host.requestUpdate();
  }

  start(): void {
    const { scramble: board } = this.game;
    if (this.change((game, now) => game.start(now))) this.host.emit('slideboard-start', { board });
  }

  markAssisted(): void {
    this.assisted = true;
    this.save();
  }

  /** Gives false, and saves nothing, if `apply` does. */
  change(apply: (game: Game, now: number) => boolean): boolean {
    const { game, deal, assisted } = this;
    if (!apply(game, Date.now())) return false;
    this.save();
    if (game.solved && deal) {
      const result = { moveCount: game.moveCount, timeMs: game.elapsed(0) };
      this.beatBest = !assisted && addRecord(this.host.store.storage, deal, result);
      this.host.emit('slideboard-solve', {
        board: game.scramble,
        moves: toLetters(game.history),
        ...result,
        assisted,
      });
    }
    return true;
  }

  private save(): void {
    const { signature, deal, game, assisted } = this;
    const { storage } = this.host.store;
    if (game.state === 'playing') storage.set('practice:game', { signature, deal, game, assisted });
    else storage.remove('practice:game');
  }
}

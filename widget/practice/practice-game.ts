import { checkSize, type Size } from '../../shared/engine/board.ts';
import { parseSize } from '../../shared/engine/board-text.ts';
import { Game } from '../../shared/engine/game.ts';
import { toLetters } from '../../shared/engine/move.ts';
import { now } from '../core/now.ts';
import type { View } from '../core/view.ts';
import { readChoice } from '../tags/attributes.ts';
import {
  attributesOf,
  type Deal,
  generateBoard,
  isSameBoard,
  LEVELS,
  type Level,
  namesBoard,
  type Opening,
  signatureOf,
} from './deal.ts';
import { addRecords, markHelped, recordsFor, wasHelped } from './records.ts';
import { loadGames, migrate, type SavedGame, saveGame } from './saved-games.ts';

/** The kind of board that New game deals. */
export interface Setup extends Size {
  level: Level;
  autostart: boolean;
}

/** The state of a practice view: its setup, its game and their storage. It draws nothing. */
export class PracticeGame {
  setup: Setup;
  game: Game;
  /** None while the board is free. */
  deal: Deal | undefined;
  /** How the solve on the board was judged when it was made. Looking at a review afterwards does not change that. */
  verdict: 'assisted' | 'newBest' | undefined;
  /** Whether a board or a size has been chosen since it opened. */
  hasChosen = false;
  private signature: string;

  /** The attributes have the first word. Unless they name a board, what the player chose last time has the next. */
  constructor(
    private readonly host: View,
    opening: Opening,
  ) {
    const { storage } = host.store;
    const chosen = storage.get<Setup>('practice:setup');
    const last = namesBoard(opening) ? {} : chosen;
    const sizes = [parseSize(opening.size ?? ''), last as Size];
    const { width, height } = sizes.find((size) => size && checkSize(size).ok) ?? { width: 4, height: 4 };
    const level = readChoice(opening.difficulty, LEVELS) ?? readChoice(last.level, LEVELS) ?? 'normal';
    this.setup = {
      width,
      height,
      level,
      autostart: opening.autostart !== undefined || chosen.autostart === true,
    };
    this.signature = signatureOf(opening);
    this.game = Game.free(width, height);
    migrate(storage);
    // A seed or a list of moves is found again by its board. A daily puzzle is resumed without asking the server.
    const saved = loadGames(storage).find(({ signature }) => signature === this.signature);
    if (saved && !opening.seed && !opening.scramble) this.putOnBoard(saved);
  }

  /** A game in progress stays. Any other board makes way for one of the new kind. */
  changeSetup(changes: Partial<Setup>): void {
    this.setup = { ...this.setup, ...changes };
    this.host.store.storage.set('practice:setup', this.setup);
    if (this.game.state === 'playing' || 'autostart' in changes) return;
    if (changes.level || this.game.state === 'ready') {
      this.take(generateBoard(this.setup, this.setup.level), false);
    } else {
      this.deal = undefined;
      this.hasChosen = true;
      this.game = Game.free(this.setup.width, this.setup.height);
    }
  }

  /** A game in progress is set aside. If one was begun on the new board, it goes on. */
  take(deal: Deal, start: boolean = this.setup.autostart): void {
    const saved = loadGames(this.host.store.storage).find((one) => isSameBoard(one.deal.board, deal.board));
    this.verdict = undefined;
    this.hasChosen = true;
    this.putOnBoard({ signature: this.signature, game: new Game(deal.board), ...saved, deal });
    if (start) this.start();
    this.host.requestUpdate();
  }

  /** The attributes that give the board on screen. */
  get attributes(): Record<string, string> | undefined {
    if (this.deal) return attributesOf(this.deal);
    return this.hasChosen ? { size: `${this.setup.width}x${this.setup.height}` } : undefined;
  }

  start(): void {
    const { scramble: board } = this.game;
    if (this.change((game, now) => game.start(now))) this.host.emit('slideboard-start', { board });
  }

  markAssisted(): void {
    if (this.deal) markHelped(this.host.store.storage, this.deal.board);
  }

  /** Gives false, and saves nothing, if `apply` does. */
  change(apply: (game: Game, now: number) => boolean): boolean {
    const { game, deal } = this;
    if (!apply(game, now())) return false;
    this.save();
    if (game.solved && deal) {
      const result = { moveCount: game.moveCount, timeMs: game.elapsed(0) };
      const { storage } = this.host.store;
      const { of } = recordsFor(storage, deal);
      const assisted = wasHelped(storage, deal.board);
      if (assisted) this.verdict = 'assisted';
      else if (addRecords(storage, { of, best: result, recent: [result] })) this.verdict = 'newBest';
      this.host.emit('slideboard-solve', {
        board: game.scramble,
        moves: toLetters(game.history),
        ...result,
        assisted,
      });
    }
    this.host.requestUpdate();
    return true;
  }

  /** After a past day's puzzle, New game keeps its level. */
  private putOnBoard({ signature, deal, game }: SavedGame): void {
    [this.signature, this.deal, this.game] = [signature, deal, game];
    if (deal.date && deal.level) this.setup = { ...this.setup, level: deal.level };
  }

  private save(): void {
    const { signature, deal, game } = this;
    if (deal) saveGame(this.host.store.storage, { signature, deal, game });
  }
}

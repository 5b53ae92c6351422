import type { ClientMessage } from '../../shared/contract/race-messages.ts';
import type { Board } from '../../shared/engine/board.ts';
import { Game, type SavedGame } from '../../shared/engine/game.ts';
import { toLetters } from '../../shared/engine/move.ts';
import type { BrowserStorage } from '../store/storage.ts';

const KEY = 'race:run';

/** One player's part in one round of one room. */
interface Entry {
  room: string;
  round: number;
  player: string;
}

/**
 * The player's own game in a round, which never waits for the room. It keeps every move, through a reload
 * too, so it can send again whatever the room turns out to lack.
 */
export class OwnGame {
  game: Game;
  /** Whether it began here, and was not taken up from storage. */
  readonly isNew: boolean;
  private readonly id: string;
  private sent = 0;

  constructor(
    private readonly storage: BrowserStorage,
    readonly entry: Entry,
    board: Board,
    private readonly startedAt: number,
  ) {
    this.id = JSON.stringify([entry.room, entry.round, entry.player, board.tiles]);
    const saved = storage.get<{ id: string; game: SavedGame }>(KEY);
    const restored = saved.id === this.id ? Game.restore(saved.game) : undefined;
    this.isNew = !restored;
    this.game = restored ?? new Game(board);
    this.game.start(startedAt);
    this.save();
  }

  save(): void {
    this.storage.set(KEY, { id: this.id, game: this.game });
  }

  /** Takes in the moves that the room has. Where they are not the start of ours, another device made them. */
  sync(moves: string): void {
    const { game, startedAt } = this;
    this.sent = moves.length;
    if (toLetters(game.history).startsWith(moves)) return;
    this.game = Game.restore({ scramble: game.scramble, moves, trail: '', startedAt }) ?? game;
    this.save();
  }

  /** What the room has not been told. The moves in it count as sent. */
  takeUnsent(): ClientMessage[] {
    const { game, sent } = this;
    const { round } = this.entry;
    const moves = toLetters(game.history.slice(sent));
    const messages: ClientMessage[] = moves ? [{ type: 'moves', round, seq: sent + 1, moves }] : [];
    if (game.state === 'finished' && !game.solved) messages.push({ type: 'give_up', round });
    this.sent = game.moveCount;
    return messages;
  }
}

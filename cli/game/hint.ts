import type { Game } from '../../shared/engine/game.ts';
import { type Move, opposite } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import { solveAsync } from '../../shared/solver/index.ts';
import { countOf } from '../../shared/text.ts';
import { orFail } from '../failure.ts';

/** A second or two. After that, a longer way is a better hint than a wait. */
const HINT_NODES = 50_000_000;

/** Hints keep to one solution while the player does: fresh quick solutions could lead in a circle. */
export function hintsFor(game: Game): (signal?: AbortSignal) => Promise<string> {
  const plan = new Map<string, string>();
  return async (signal) => {
    const { board } = game;
    if (!plan.has(String(board.tiles))) {
      const { moves, optimal } = orFail(await solveAsync(board, { signal, maxNodes: HINT_NODES }));
      const puzzle = Puzzle.from(board);
      plan.clear();
      moves.forEach((move: Move, made: number) => {
        const left = `${optimal ? '' : 'at most '}${countOf(moves.length - made, 'move')} to go`;
        plan.set(
          String(puzzle.tiles),
          `Slide ${puzzle.tileFor(move)} ${opposite(move).toLowerCase()}: ${left}.`,
        );
        puzzle.move(move);
      });
    }
    return plan.get(String(board.tiles)) ?? '';
  };
}

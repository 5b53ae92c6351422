// Solves that differ from the coach's and the solver's own: begun at another edge, or padded with loops.
import { solvedBoard } from '../../shared/engine/board.ts';
import { MOVES, opposite, reversed } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import { coachedMoves } from './learner.ts';

/** The coach's method seen in a mirror. `last` are the moves from the mirrored goal to the real one. */
function inMirror(board, mirrorCell, mirrorMove, last = []) {
  const goal = Puzzle.from(solvedBoard(board));
  for (const move of reversed(last)) goal.move(move);
  const tiles = board.tiles.map((_, cell) => {
    const tile = board.tiles[mirrorCell(cell)];
    return tile && mirrorCell(goal.tiles.indexOf(tile)) + 1;
  });
  return [...coachedMoves({ ...board, tiles }).map((move) => mirrorMove[move] ?? move), ...last];
}

/** For a square board. */
export function leftColumnFirst(board) {
  const { width } = board;
  const mirrorCell = (cell) => (cell % width) * width + Math.floor(cell / width);
  return inMirror(board, mirrorCell, { UP: 'LEFT', LEFT: 'UP', DOWN: 'RIGHT', RIGHT: 'DOWN' });
}

export function bottomRowFirst(board) {
  const { width, height } = board;
  const mirrorCell = (cell) => (height - 1 - Math.floor(cell / width)) * width + (cell % width);
  return inMirror(board, mirrorCell, { UP: 'DOWN', DOWN: 'UP' }, Array(height - 1).fill('DOWN'));
}

/** Before about every fifth move: a walk there and back, or three turns round four cells. */
export function withLoops(board, moves, draw) {
  const puzzle = Puzzle.from(board);
  const pick = (from, ways) => {
    const legal = ways.filter((way) => from.tileFor(way));
    return legal[draw(legal.length)];
  };
  function walkAndReturn() {
    const walker = Puzzle.from(puzzle.board);
    const walk = Array.from({ length: 1 + draw(6) }, () => {
      const move = pick(walker, MOVES);
      walker.move(move);
      return move;
    });
    return [...walk, ...reversed(walk)];
  }
  function threeTurns() {
    const ways = [pick(puzzle, ['UP', 'DOWN']), pick(puzzle, ['LEFT', 'RIGHT'])];
    if (draw(2)) ways.reverse();
    return Array(3)
      .fill([...ways, ...ways.map(opposite)])
      .flat();
  }
  return moves.flatMap((move) => {
    const loop = draw(5) > 0 ? [] : draw(2) ? walkAndReturn() : threeTurns();
    puzzle.move(move);
    return [...loop, move];
  });
}

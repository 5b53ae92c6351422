import { neighbour, solvedBoard } from '../../shared/engine/board.ts';
import { MOVES } from '../../shared/engine/move.ts';

/** Every solvable position of a small size, nearest first, as `[board, fewest moves]`. */
export function allPositions(size) {
  const queue = [[solvedBoard(size), 0]];
  const seen = new Set([queue[0][0].tiles.join()]);
  for (const [{ tiles }, depth] of queue) {
    const blank = tiles.indexOf(0);
    for (const cell of MOVES.map((move) => neighbour(size, blank, move)).filter((to) => to >= 0)) {
      const next = tiles.with(blank, tiles[cell]).with(cell, 0);
      if (!seen.has(next.join())) queue.push([{ ...size, tiles: next }, depth + 1]);
      seen.add(next.join());
    }
  }
  return queue;
}

import { type Board, neighbour } from './board.ts';
import type { Move } from './move.ts';

/** Stands for one tile in one cell. Added up, these tell positions apart, but for a chance of about 2^-45. */
function markOf(tile: number, cell: number): number {
  const stir = (value: number, factor: number): number => {
    const once = Math.imul(value ^ (value >>> 15), factor);
    const twice = Math.imul(once ^ (once >>> 13), 0x2c1b3c6d);
    return twice ^ (twice >>> 16);
  };
  const pair = tile * 128 + cell + 1;
  return (stir(pair, 0x297a2d39) >>> 0) * 2 ** 13 + (stir(pair, 0x1b873593) >>> 19);
}

/** Legal `moves`, with every stretch cut out that returns to an earlier position. */
export function withoutLoops(board: Board, moves: readonly Move[]): Move[] {
  const tiles = [...board.tiles];
  let [blank, position] = [tiles.indexOf(0), 0];
  const kept: Move[] = [];
  // The position before each kept move, and after the last.
  const positions = [position];
  const movesTo = new Map([[position, 0]]);
  for (const move of moves) {
    const cell = neighbour(board, blank, move);
    const tile = tiles[cell] as number;
    position += markOf(tile, blank) - markOf(tile, cell);
    tiles[blank] = tile;
    blank = cell;
    const earlier = movesTo.get(position);
    if (earlier === undefined) {
      movesTo.set(position, kept.push(move));
      positions.push(position);
    } else {
      for (const dropped of positions.splice(earlier + 1)) movesTo.delete(dropped);
      kept.length = earlier;
    }
  }
  return kept;
}

// Every submission passes through here, with up to 10,000 moves. Typed arrays keep that within a request's CPU time.
import { type Board, neighbour } from './board.ts';
import type { Move } from './move.ts';

/** Stands for one tile in one cell. With two factors, these tell positions apart but for a chance of about 2^-64. */
function markOf(tile: number, cell: number, factor: number): number {
  const once = Math.imul(tile * 128 + cell + 1, factor);
  const twice = Math.imul(once ^ (once >>> 15), 0x2c1b3c6d);
  const thrice = Math.imul(twice ^ (twice >>> 13), factor);
  return thrice ^ (thrice >>> 16);
}

const [LOW_FACTOR, HIGH_FACTOR] = [0x297a2d39, 0x1b873593];

/** For the start and after each move: how many moves had been made when that position was first reached. */
function firstVisits(board: Board, moves: readonly Move[]): Int32Array {
  const tiles = Uint8Array.from(board.tiles);
  const count = moves.length + 1;
  const [first, lows, highs] = [new Int32Array(count), new Int32Array(count), new Int32Array(count)];
  // A hash table of first visits, at most half full.
  const mask = (1 << (33 - Math.clz32(count))) - 1;
  const table = new Int32Array(mask + 1).fill(-1);
  table[0] = 0;
  for (let made = 1, blank = tiles.indexOf(0), low = 0, high = 0; made < count; made++) {
    const cell = neighbour(board, blank, moves[made - 1] as Move);
    const tile = tiles[cell] as number;
    low ^= markOf(tile, blank, LOW_FACTOR) ^ markOf(tile, cell, LOW_FACTOR);
    high ^= markOf(tile, blank, HIGH_FACTOR) ^ markOf(tile, cell, HIGH_FACTOR);
    tiles[blank] = tile;
    blank = cell;
    lows[made] = low;
    highs[made] = high;
    let slot = low & mask;
    let seen = table[slot] as number;
    while (seen >= 0 && (lows[seen] !== low || highs[seen] !== high)) {
      slot = (slot + 1) & mask;
      seen = table[slot] as number;
    }
    first[made] = table[slot] = seen < 0 ? made : seen;
  }
  return first;
}

/**
 * Legal `moves`, with every stretch cut out that returns to an earlier position. Loops can overlap, and cutting
 * each as it closes may keep the long way round. So this takes the shortest way along the moves that were made.
 */
export function withoutLoops(board: Board, moves: readonly Move[]): Move[] {
  // A position goes by the number of its first visit, and a move by its index.
  const positionAfter = firstVisits(board, moves);
  const unset = (): Int32Array => new Int32Array(moves.length + 1).fill(-1);
  // The moves that leave each position, as a linked list in the order in which they were made.
  const [firstExit, nextExit] = [unset(), unset()];
  for (let move = moves.length - 1; move >= 0; move--) {
    const from = positionAfter[move] as number;
    nextExit[move] = firstExit[from] as number;
    firstExit[from] = move;
  }

  const reachedBy = unset();
  const queue = [0];
  for (const from of queue) {
    for (let move = firstExit[from] as number; move >= 0; move = nextExit[move] as number) {
      const to = positionAfter[move + 1] as number;
      if (to === 0 || reachedBy[to] !== -1) continue;
      reachedBy[to] = move;
      queue.push(to);
    }
  }

  const kept: Move[] = [];
  for (let position = positionAfter[moves.length] as number; position > 0; ) {
    const move = reachedBy[position] as number;
    kept.push(moves[move] as Move);
    position = positionAfter[move] as number;
  }
  return kept.reverse();
}

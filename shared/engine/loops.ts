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

/** A position that a move list passes. */
interface Stop {
  /** Where each move that was made from here led. */
  exits: Partial<Record<Move, Stop>>;
  /** The last step of the shortest way here. */
  from?: [Stop, Move];
}

/**
 * Legal `moves`, with every stretch cut out that returns to an earlier position. Loops can overlap, and cutting
 * each as it closes may keep the long way round. So this takes the shortest way along the moves that were made.
 */
export function withoutLoops(board: Board, moves: readonly Move[]): Move[] {
  const tiles = [...board.tiles];
  let [blank, position] = [tiles.indexOf(0), 0];
  const start: Stop = { exits: {} };
  const stops = new Map([[position, start]]);
  let end = start;
  for (const move of moves) {
    const cell = neighbour(board, blank, move);
    const tile = tiles[cell] as number;
    position += markOf(tile, blank) - markOf(tile, cell);
    tiles[blank] = tile;
    blank = cell;
    const stop = stops.get(position) ?? { exits: {} };
    stops.set(position, stop);
    end.exits[move] = stop;
    end = stop;
  }
  if (stops.size > moves.length) return [...moves];

  const queue = [start];
  for (const stop of queue) {
    if (stop === end) break;
    // In the order in which the moves were first made, so that of two equal ways the earlier is kept.
    for (const move in stop.exits) {
      const next = stop.exits[move as Move] as Stop;
      if (next.from || next === start) continue;
      next.from = [stop, move as Move];
      queue.push(next);
    }
  }
  const kept: Move[] = [];
  for (let stop = end; stop.from; stop = stop.from[0]) kept.push(stop.from[1]);
  return kept.reverse();
}

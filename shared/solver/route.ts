import type { Board } from '../engine/board.ts';
import type { Move } from '../engine/move.ts';

/** Of the blank's cell, and then the cell of each tile that is followed. */
type Test = (blank: number, ...places: number[]) => boolean;

interface Wish {
  /** The tiles to follow. All others count as alike. */
  tiles: number[];
  /** Cells that the blank may not enter. */
  fixed: number[];
  isDone: Test;
  isAllowed?: Test;
  mostMoves?: number | undefined;
}

interface Node {
  blank: number;
  places: number[];
  moves: number;
  from?: [Node, Move];
}

function neighbours({ width, tiles }: Board, cell: number): [Move, number][] {
  const all: [Move, number, boolean][] = [
    ['UP', cell - width, cell >= width],
    ['LEFT', cell - 1, cell % width > 0],
    ['RIGHT', cell + 1, cell % width < width - 1],
    ['DOWN', cell + width, cell + width < tiles.length],
  ];
  return all.filter(([, , exists]) => exists).map(([move, next]) => [move, next]);
}

function movesTo(end: Node): Move[] {
  const moves: Move[] = [];
  for (let node = end; node.from; node = node.from[0]) moves.unshift(node.from[1]);
  return moves;
}

/** The fewest moves that get a few tiles somewhere, by a breadth-first search. Undefined if there is no way. */
export function findRoute(
  board: Board,
  { tiles, fixed, isDone, isAllowed, mostMoves = Infinity }: Wish,
): Move[] | undefined {
  const exits = board.tiles.map((_, cell) =>
    neighbours(board, cell).filter(([, next]) => !fixed.includes(next)),
  );
  const keyOf = ({ blank, places }: Node): number =>
    places.reduce((key, place) => key * exits.length + place, blank);
  const start = {
    blank: board.tiles.indexOf(0),
    places: tiles.map((tile) => board.tiles.indexOf(tile)),
    moves: 0,
  };
  const queue: Node[] = [start];
  const seen = new Set([keyOf(start)]);
  for (const node of queue) {
    if (isDone(node.blank, ...node.places)) return movesTo(node);
    if (node.moves === mostMoves) continue;
    for (const [move, blank] of exits[node.blank] ?? []) {
      const places = node.places.map((place) => (place === blank ? node.blank : place));
      const next: Node = { blank, places, moves: node.moves + 1, from: [node, move] };
      if (seen.has(keyOf(next)) || isAllowed?.(blank, ...places) === false) continue;
      seen.add(keyOf(next));
      queue.push(next);
    }
  }
  return undefined;
}

import type { Board } from '../engine/board.ts';
import { type Move, opposite } from '../engine/move.ts';
import { Puzzle } from '../engine/puzzle.ts';
import { patternsFor } from './patterns.ts';
import { Probe } from './probe.ts';
import { pass } from './shortest.ts';
import type { Work } from './work.ts';

/**
 * For each move of a solve on a board within reach, whether it led away from the goal. Going back from the
 * end, each position is one move nearer or further than the next, so a single pass tells which. If the
 * budget runs out, the list covers only the last moves.
 */
export function* review(board: Board, moves: readonly Move[], maxNodes: number): Work<boolean[]> {
  const patterns = yield* patternsFor(board);
  const puzzle = new Puzzle(board.width, board.height);
  const distances = new Map<string, number>();
  const ledAway: boolean[] = [];
  let [distance, nodes] = [0, 0];
  for (const move of moves.toReversed()) {
    distances.set(`${puzzle.tiles}`, distance);
    puzzle.move(opposite(move));
    let before = distances.get(`${puzzle.tiles}`);
    if (before === undefined) {
      const probe = new Probe(patterns, puzzle);
      yield* pass(probe, distance - 1, maxNodes - nodes);
      if (!probe.over) break;
      nodes += probe.nodes;
      before = probe.solution ? distance - 1 : distance + 1;
    }
    ledAway.push(before < distance);
    distance = before;
  }
  return ledAway.reverse();
}

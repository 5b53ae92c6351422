import type { Board } from '../engine/board.ts';
import type { Move } from '../engine/move.ts';
import { patternsFor } from './patterns.ts';
import { Probe } from './probe.ts';
import type { Work } from './work.ts';

const NODES_IN_A_SLICE = 50_000;

/** Runs one pass. It is not `over` afterwards if the probe's nodes reached `maxNodes` first. */
export function* pass(probe: Probe, bound: number, maxNodes: number): Work<void> {
  probe.begin(bound);
  while (!probe.over && probe.nodes < maxNodes) {
    probe.run(Math.min(NODES_IN_A_SLICE, Math.ceil(maxNodes - probe.nodes)));
    yield { nodes: probe.nodes, atLeast: bound };
  }
}

/** IDA* on a solvable board within reach. It gives no moves if the budget runs out. */
export function* shortest(
  board: Board,
  maxNodes: number,
): Work<{ moves: Move[] | undefined; nodes: number }> {
  const probe = new Probe(yield* patternsFor(board), board);
  // All solutions of a board have the parity of its estimate.
  for (let bound = probe.estimate; !probe.solution && probe.nodes < maxNodes; bound += 2) {
    yield* pass(probe, bound, maxNodes);
  }
  return { moves: probe.solution, nodes: probe.nodes };
}

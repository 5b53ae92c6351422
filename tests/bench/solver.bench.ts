import { verify } from '../../shared/engine/replay.ts';
import { solve } from '../../shared/solver/index.ts';
import { patternsFor } from '../../shared/solver/patterns.ts';
import { finish } from '../../shared/solver/work.ts';
import { allPositions } from '../support/breadth-first.ts';
import { KORF } from '../support/korf.ts';
import { solveByManhattan } from './manhattan.ts';
import { table, targets } from './report.ts';

/** The process's own time, which other work on the machine disturbs far less than the clock's. */
function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function ours(board) {
  const { moves, nodes } = solve(board).value;
  return { length: verify(board, moves).value.length, nodes };
}

function measure(cases, solver) {
  const began = cpuSeconds();
  let nodes = 0;
  for (const { board, length } of cases) {
    const found = solver(board);
    if (found.length !== length) throw new Error(`${board.tiles} took ${found.length} moves, not ${length}.`);
    nodes += found.nodes;
  }
  return { nodes, seconds: cpuSeconds() - began };
}

const began = cpuSeconds();
const { costs } = finish(patternsFor({ width: 4, height: 4 }));
const building = cpuSeconds() - began;
const first = measure(KORF.slice(0, 20), ours);
const all = measure(KORF, ours);
const small = measure(
  allPositions({ width: 3, height: 3 }).map(([board, length]) => ({ board, length })),
  ours,
);
const baseline = measure(KORF.slice(0, 20), solveByManhattan);

table(
  'Solver',
  ['work', 'nodes', 'CPU seconds'],
  [
    ['making the 4×4 tables', '', building],
    [`all ${KORF.length} boards`, all.nodes, all.seconds],
    ['the first 20', first.nodes, first.seconds],
    ['the first 20, by Manhattan distance alone', baseline.nodes, baseline.seconds],
    ['all 181,440 3×3 positions', small.nodes, small.seconds],
  ],
);
const cold = baseline.seconds / (first.seconds + building);
console.log(`\nWith the making of the tables, the first 20 are ${cold.toFixed(1)} times faster.`);
targets([
  ['times faster than Manhattan distance', baseline.seconds / first.seconds, 'at least', 40],
  ['millions of nodes for all boards', all.nodes / 1e6, 'at most', 80],
  ['MB of tables', costs.byteLength / 1e6, 'at most', 4],
]);

// How often `assess` calls people's solves machine-like, and how often programs' solves of the same boards.
import { readFileSync } from 'node:fs';
import { withoutLoops } from '../../shared/engine/loops.ts';
import { fromLetters, toLetters } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import { seeded } from '../../shared/engine/random.ts';
import { verify } from '../../shared/engine/replay.ts';
import { scramble } from '../../shared/engine/scramble.ts';
import { assess, solve } from '../../shared/solver/index.ts';
import { coachedMoves, slipsBy } from '../support/learner.ts';
import { bottomRowFirst, leftColumnFirst, withLoops } from '../support/other-solvers.ts';
import { solveWeighted } from '../support/weighted-search.ts';
import { reportFortnight } from './fortnight.ts';
import { median, table, targets } from './report.ts';

const MIN_MOVES = 40;
const WEIGHTS = [2, 3, 5];
const BOARDS_OF_A_SIZE = 50;
const USAGE = `Run: npm run bench -- fair-play FILE
Each line of FILE is a solve by a person, as JSON: {"tiles": [...], "moves": "ULDR...", "shortest": "ULDR..."}.
"shortest" may be left out, and a board that is not square needs "width".`;

function readSolve(line) {
  const { tiles, moves, shortest, width = Math.sqrt(tiles?.length) } = JSON.parse(line);
  if (!Array.isArray(tiles) || typeof moves !== 'string') throw new Error('It needs "tiles" and "moves".');
  const board = { width, height: tiles.length / width, tiles };
  const checked = (list) => {
    const verified = verify(board, list);
    if (!verified.ok) throw new Error(verified.error.detail);
    return verified.value;
  };
  const solved = { board, moves: checked(moves) };
  if (shortest) return { ...solved, shortest: checked(shortest) };
  const found = solve(board).value;
  return { ...solved, shortest: found.optimal ? found.moves : undefined };
}

function readSolves(file) {
  const solves = readFileSync(file, 'utf8')
    .split('\n')
    .flatMap((line, at) => {
      try {
        return line.trim() ? readSolve(line.trim()) : [];
      } catch (error) {
        throw new Error(`Line ${at + 1} of ${file} is no solve. ${error.message}`);
      }
    });
  if (solves.length === 0) throw new Error(`${file} holds no solve.`);
  return solves;
}

/** The baseline: within 5% of the shortest, or the top row and left column both unfinished until 70% of the way. */
function twoLineRule(board, letters, optimal) {
  const moves = withoutLoops(board, fromLetters(letters));
  const puzzle = Puzzle.from(board);
  const isComplete = (isInLine) => puzzle.tiles.every((tile, cell) => !isInLine(cell) || tile === cell + 1);
  const hasLine = () =>
    isComplete((cell) => cell < board.width) || isComplete((cell) => cell % board.width === 0);
  const made = moves.findIndex((move) => hasLine() || !puzzle.move(move));
  return optimal >= MIN_MOVES && (moves.length <= 1.05 * optimal || made >= 0.7 * moves.length);
}

/** A row of the table. `movesOf` may give no moves, if a search gave up. */
function measure(name, cases, movesOf) {
  const solves = cases.flatMap((one) => {
    const moves = movesOf(one);
    return moves
      ? { board: one.board, letters: toLetters(moves), optimal: one.shortest?.length ?? null }
      : [];
  });
  const percent = (isFlagged) => (100 * solves.filter(isFlagged).length) / solves.length;
  const isMachineLike = (board, letters, optimal) => {
    const { machineLike, error } = assess(board, letters, optimal);
    if (error) throw new Error(`${name}: ${error.detail}`);
    return machineLike;
  };
  return {
    name,
    count: solves.length,
    flagged: percent(({ board, letters, optimal }) => isMachineLike(board, letters, optimal)),
    withoutOptimal: percent(({ board, letters }) => isMachineLike(board, letters, null)),
    baseline: percent(({ board, letters, optimal }) => twoLineRule(board, letters, optimal)),
  };
}

function report(solves) {
  const hard = solves.filter(({ shortest }) => shortest?.length >= MIN_MOVES);
  const draw = seeded('fair play');
  const slip = slipsBy(draw);
  const people = measure('people', solves, ({ moves }) => moves);
  const shortest = measure('shortest', hard, (one) => one.shortest);
  const padded = measure('shortest, with loops', hard, (one) => withLoops(one.board, one.shortest, draw));
  const searches = WEIGHTS.map((weight) =>
    measure(`weighted A*, weight ${weight}`, hard, ({ board }) => solveWeighted(board, weight)),
  );
  const square = hard.filter(({ board }) => board.width === board.height);
  const learners = [
    measure('the coach', hard, ({ board }) => coachedMoves(board)),
    measure('the coach, with slips', hard, ({ board }) => coachedMoves(board, { slip })),
    measure('the coach, left column first', square, ({ board }) => leftColumnFirst(board)),
    measure('the coach, bottom row first', hard, ({ board }) => bottomRowFirst(board)),
    ...[5, 6].map((width) => {
      const boards = Array.from({ length: BOARDS_OF_A_SIZE }, (_, at) => ({
        board: scramble({ seed: `fair play ${at}`, width, kind: 'graded' }),
      }));
      return measure(`the coach, ${width}×${width}`, boards, ({ board }) => coachedMoves(board));
    }),
  ];
  const isMeasured = ({ count }) => count > 0;
  table(
    'Called machine-like, in percent',
    ['solves by', 'count', 'assess', 'with optimal null', 'two-line rule'],
    [people, shortest, padded, ...searches, ...learners].filter(isMeasured).map(Object.values),
  );

  const times = solves.map(({ board, moves, shortest }) => {
    const [letters, began] = [toLetters(moves), performance.now()];
    assess(board, letters, shortest?.length ?? null);
    return performance.now() - began;
  });
  console.log(`\nAssessing a person's solve takes a median of ${median(times).toFixed(3)} ms.`);
  const goal = (bound, limit) => (row) => [`${row.name}, % flagged`, row.flagged, bound, limit];
  targets([
    goal('at most', 1.5)(people),
    ...[shortest, padded].filter(isMeasured).map(goal('at least', 100)),
    ...searches.filter(isMeasured).map(goal('at least', 50)),
  ]);
}

const file = process.env.HUMAN_SOLVES;
try {
  if (!file)
    throw new Error('The fair-play benchmark needs a file of solves by people. None comes with the project.');
  const solves = readSolves(file);
  report(solves);
  await reportFortnight(solves);
} catch (error) {
  console.error(`\n${error.code === 'ENOENT' ? `There is no file ${file}.` : error.message}\n${USAGE}`);
  // A run of all the benchmarks goes on without this one.
  if (process.argv.includes('fair-play')) process.exitCode = 2;
}

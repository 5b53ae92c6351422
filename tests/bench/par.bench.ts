// Par for an edition's boards: as far below a learner's moves as it is on the main puzzles, and within reach.
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { scramble } from '../../shared/engine/scramble.ts';
import { solve } from '../../shared/solver/index.ts';
import { parOfSize } from '../../worker/puzzles/daily/par.ts';
import { followCoach } from '../support/learner.ts';
import { mainPuzzles } from '../support/main-puzzles.ts';
import { median, table } from './report.ts';

const BOARDS = 300;
const SIDES = [3, 4, 5, 6];
/** On larger boards par is far above the shortest solution, and the search takes too long. */
const MAX_CELLS_SEARCHED = 12;

const learnersMoves = (boards) => median(boards.map((board) => followCoach(board)));

const days = await mainPuzzles('par', BOARDS);
const shares = DIFFICULTIES.map((_, at) => {
  const boards = days.map((puzzles) => ({ ...puzzles[at], tiles: JSON.parse(puzzles[at].tiles) }));
  return boards[0].par / learnersMoves(boards);
});

function derive(size, difficulty, share) {
  const boards = Array.from({ length: BOARDS }, (_, at) =>
    scramble({ seed: `par ${at}`, ...size, difficulty, kind: 'graded' }),
  );
  const moves = learnersMoves(boards);
  const shortest =
    size.width * size.height <= MAX_CELLS_SEARCHED
      ? boards.map((board) => solve(board).value.moves.length)
      : [0];
  const par = Math.max(Math.round(share * moves), ...shortest);
  return `${par} (${moves}, ${parOfSize(size, difficulty)})`;
}

table(
  `Par from ${BOARDS} boards each (the learner's median moves, the par in use)`,
  ['size', ...DIFFICULTIES],
  SIDES.flatMap((width) =>
    SIDES.map((height) => [
      `${width}x${height}`,
      ...DIFFICULTIES.map((level, at) => derive({ width, height }, level, shares[at])),
    ]),
  ),
);

// How many moves a learner takes who only follows the coach, on the three daily levels.
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { seeded } from '../../shared/engine/random.ts';
import { followCoach, slipsBy } from '../support/learner.ts';
import { mainPuzzles } from '../support/main-puzzles.ts';
import { median, table } from './report.ts';

const DAYS = 1000;

const days = await mainPuzzles('coach', DAYS);
const slip = slipsBy(seeded('slips'));

table(
  `Median moves on ${DAYS} daily boards of each level`,
  ['level', 'par', 'following the coach', 'with a slip in ten moves'],
  DIFFICULTIES.map((level, at) => {
    const boards = days.map((puzzles) => ({ ...puzzles[at], tiles: JSON.parse(puzzles[at].tiles) }));
    const moves = (options?) => median(boards.map((board) => followCoach(board, options)));
    return [level, boards[0].par, moves(), moves({ slip })];
  }),
);

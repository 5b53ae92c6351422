// A simulated fortnight through the real API: who is set apart, among people and among users of a solver.
import { addDays } from '../../shared/daily/dates.ts';
import { withoutLoops } from '../../shared/engine/loops.ts';
import { toLetters } from '../../shared/engine/move.ts';
import { seeded } from '../../shared/engine/random.ts';
import { assess, isTooEasy } from '../../shared/solver/assess.ts';
import { solve } from '../../shared/solver/index.ts';
import { SIGNS } from '../../worker/leaderboard/fair-play/signs.ts';
import { reasonToSetApart } from '../../worker/leaderboard/fair-play/verdict.ts';
import { isoWeek } from '../../worker/platform/calendar.ts';
import { coachedMoves, slipsBy } from '../support/learner.ts';
import { liveServer } from '../support/live-server.ts';
import { mainPuzzles } from '../support/main-puzzles.ts';
import { withLoops } from '../support/other-solvers.ts';
import { solveWeighted } from '../support/weighted-search.ts';
import { table, targets } from './report.ts';

const [DAYS, WEEK] = [14, 7];
const FIRST_DATE = '2099-03-02';
const DAYS_FOR_LEVELS = 300;
const RESAMPLED_PEOPLE = 20_000;
const draw = seeded('fortnight');
const slip = slipsBy(draw);

const coached = ({ board }) => coachedMoves(board, { slip });
const searches = new Map();
const weighted = (weight) => (puzzle) => {
  const key = `${puzzle.id} ${weight}`;
  if (!searches.has(key)) searches.set(key, solveWeighted(puzzle.board, weight) ?? puzzle.shortest);
  return [searches.get(key)];
};

/** What each kind of player sends for a main puzzle. One of each begins on each day of the first week. */
const SOLVER_USERS = {
  shortest: ({ shortest }) => [shortest],
  'shortest, padded': ({ board, shortest }) => [withLoops(board, shortest, draw)],
  'shortest, only on Easy': (puzzle) => [puzzle.difficulty === 'easy' ? puzzle.shortest : coached(puzzle)],
  'an honest solve, then a shortest': (puzzle) => [coached(puzzle), puzzle.shortest],
  ...Object.fromEntries([2, 3, 5].map((weight) => [`weighted A*, weight ${weight}`, weighted(weight)])),
};
const LEARNERS = {
  'the coach': ({ board }) => [coachedMoves(board)],
  'the coach, with slips': (puzzle) => [coached(puzzle)],
};

function searched(puzzle) {
  const board = { width: puzzle.width, height: puzzle.height, tiles: JSON.parse(puzzle.tiles) };
  return { ...puzzle, board, shortest: solve(board).value.moves };
}

/** The puzzles are stored ready, so that the server need not search them again. */
async function store(server, { id, edition, difficulty, par, board, shortest }, date) {
  const endsAt = Date.parse(addDays(date, 1));
  await server.rows(
    `insert into puzzles (id, edition, date, week, difficulty, seed, solution, width, height, tiles, par, ends_at, closes_at, shortest, searched)
      values (?, ?, ?, ?, ?, 'seed', '', ?, ?, ?, ?, ?, ?, ?, 1)`,
    ...[
      id,
      edition,
      date,
      isoWeek(date),
      difficulty,
      board.width,
      board.height,
      JSON.stringify(board.tiles),
      par,
    ],
    ...[endsAt, endsAt + 3_600_000, shortest ? toLetters(shortest) : null],
  );
}

async function playFortnight(server, days, humanSolves) {
  async function join(kind, more) {
    const client = server.client();
    await client.createPlayer();
    return { kind, client, verdicts: [], ...more };
  }
  const send = async ({ client }, id, moves) =>
    (await client.submitScore(id, { moves: toLetters(moves) })).setApart;
  const [regulars, humans, newcomers] = [[], [], []];
  for (const [kind, play] of Object.entries({ ...SOLVER_USERS, ...LEARNERS }))
    for (let from = 0; from < WEEK; from++) regulars.push(await join(kind, { play, from }));
  for (let at = 0; at + DAYS <= humanSolves.length; at += DAYS)
    humans.push(await join('people from the file', { solves: humanSolves.slice(at, at + DAYS) }));

  for (let day = 0; day < DAYS; day++) {
    const date = addDays(FIRST_DATE, day);
    await server.travel(`${date}T12:00:00Z`);
    const puzzles = days[day].map((puzzle) => ({ ...puzzle, id: `${date}-${puzzle.difficulty}` }));
    for (const puzzle of puzzles) await store(server, puzzle, date);
    for (const player of regulars.filter(({ from }) => day >= from && day < from + WEEK))
      for (const puzzle of puzzles)
        for (const moves of player.play(puzzle)) player.verdicts.push(await send(player, puzzle.id, moves));
    newcomers.push(await send(await join('newcomer', {}), puzzles[2].id, puzzles[2].shortest));
    // Each person of the file has solved a board of their own.
    for (const [at, human] of humans.entries()) {
      const puzzle = {
        ...human.solves[day],
        id: `${date}-person-${at}`,
        edition: 'mini',
        difficulty: 'hard',
        par: 80,
      };
      await store(server, puzzle, date);
      human.verdicts.push(await send(human, puzzle.id, puzzle.moves));
    }
  }
  return { players: [...regulars, ...humans], newcomers };
}

/** A file has too few solves to show two in a thousand. So the rule itself also gets many fortnights drawn from it. */
function resample(humanSolves) {
  const signs = humanSolves.map(({ board, moves, shortest }) => {
    const optimal = shortest?.length ?? null;
    if (isTooEasy(board, optimal))
      return withoutLoops(board, moves).length === optimal ? SIGNS.shortestOfEasy : null;
    return assess(board, toLetters(moves), optimal).machineLike ? SIGNS.machineLike : SIGNS.clean;
  });
  let everApart = 0;
  for (let person = 0; person < RESAMPLED_PEOPLE; person++) {
    const recent = { solves: [], isNew: true, isApart: false };
    let wasApart = false;
    for (let day = 0; day < DAYS; day++) {
      const sign = signs[draw(signs.length)];
      recent.solves.unshift({ date: String(day), sign });
      if (recent.isApart || sign > SIGNS.clean) recent.isApart = reasonToSetApart(recent) !== null;
      wasApart ||= recent.isApart && day >= 4;
    }
    everApart += Number(wasApart);
  }
  return (1000 * everApart) / RESAMPLED_PEOPLE;
}

export async function reportFortnight(humanSolves) {
  const days = (await mainPuzzles('fortnight', DAYS_FOR_LEVELS)).map((puzzles) => puzzles.map(searched));
  const server = await liveServer();
  await server.judgePlayers();
  const { players, newcomers } = await playFortnight(server, days, humanSolves).finally(() => server.stop());

  const percent = (items, isSo) => (100 * items.filter(isSo).length) / items.length;
  const isApart = ({ verdicts }) => verdicts.at(-1);
  const wasApart = ({ verdicts }) => verdicts.slice(4).includes(true);
  const ofKind = (isWanted) => players.filter(({ kind }) => isWanted(kind));
  table(
    'Set apart, in percent',
    ['players', 'count', 'at the end', 'ever, from their fifth solve'],
    [...new Set(players.map(({ kind }) => kind))].map((name) => {
      const some = ofKind((kind) => kind === name);
      return [name, some.length, percent(some, isApart), percent(some, wasApart)];
    }),
  );
  const isOutOfOrder = ([easy, normal, hard]) =>
    hard.shortest.length <= normal.shortest.length || normal.shortest.length <= easy.shortest.length;
  targets([
    [
      'solver users set apart after a week, %',
      percent(
        ofKind((kind) => kind in SOLVER_USERS),
        isApart,
      ),
      'at least',
      95,
    ],
    [
      'those who send shortest solutions, %',
      percent(
        ofKind((kind) => kind.includes('shortest')),
        isApart,
      ),
      'at least',
      100,
    ],
    ['newcomers with a shortest solution of Hard, %', percent(newcomers, Boolean), 'at least', 100],
    [
      'people ever set apart from their fifth solve, in 1,000',
      10 *
        percent(
          ofKind((kind) => !(kind in SOLVER_USERS)),
          wasApart,
        ),
      'at most',
      2,
    ],
    [`the same, of ${RESAMPLED_PEOPLE} fortnights drawn from the file`, resample(humanSolves), 'at most', 2],
    [`days with levels out of order, % of ${DAYS_FOR_LEVELS}`, percent(days, isOutOfOrder), 'at most', 3],
  ]);
}

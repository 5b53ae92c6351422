// Gives the fuzzer a contest in each stage, with readers who have started it and readers who have not.
import { sign } from 'hono/jwt';
import { createClient } from '../../../shared/client/index.ts';
import { ADMIN_TOKEN } from '../../support/live-server.ts';
import { solutionOf } from '../../support/race-client.ts';

const READERS = 8;

export async function openContest({ memory, home }, id, now) {
  const send = async (method, path, token, body) =>
    (
      await fetch(home + path, {
        method,
        headers: { Authorization: `Bearer ${token}` },
        body: JSON.stringify(body),
      })
    ).json();
  const made = await send('POST', '/admin/api/editions', ADMIN_TOKEN, { id, title: 'Prize' });
  const rules = { width: 3, height: 3, players: 'vouched', contest: true };
  await send('PATCH', `/api/v1/editions/${id}`, made.editorKey, rules);
  const readers = await Promise.all(
    Array.from({ length: READERS }, async (_, sub) => ({
      token: await sign(
        { iss: id, sub, ref: `crm-${sub}`, exp: Math.floor(now / 1000) + 3 * 86_400 },
        made.signingSecret,
      ),
    })),
  );
  const first = createClient({ api: home, ...readers[0] });
  const [puzzle] = (await first.getToday({ edition: id })).puzzles;
  const moves = solutionOf({ ...puzzle, tiles: (await first.startPuzzle(puzzle.id)).tiles });
  await first.submitScore(puzzle.id, { moves });
  memory.add('contest', { id, token: made.editorKey, puzzle, moves, readers });
}

/** Lays contests over the other guides: their own routes, and a share of the starts and solves. */
export function withContests({ memory, roll, today }, guides) {
  const onDay = () => {
    const contest = memory.any('contest');
    return { as: contest, params: { id: contest.id, date: contest.puzzle.date } };
  };
  const sometimes = (name, hasMoves) => () => {
    if (!roll.chance(0.1)) return guides[name]();
    const { puzzle, moves, readers } = memory.any('contest', ({ puzzle }) => puzzle.date === today());
    return {
      as: roll.pick(readers),
      params: { id: puzzle.id },
      ...(hasMoves && { body: { moves, notation: undefined } }),
    };
  };
  return {
    ...guides,
    getDraw: () => ({ params: { id: memory.any('contest').puzzle.id } }),
    getEntrants: () => ({ params: { id: memory.any('contest').puzzle.id } }),
    getEditionDraw: onDay,
    getStandings: onDay,
    startPuzzle: sometimes('startPuzzle', false),
    submitScore: sometimes('submitScore', true),
    finishPuzzle: sometimes('finishPuzzle', true),
  };
}

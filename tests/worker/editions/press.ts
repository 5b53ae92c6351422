// An edition in a test's world, with its editor and its host's tokens.
import { sign } from 'hono/jwt';
import { expect } from 'vitest';
import { toLetters } from '../../../shared/engine/move.ts';
import { solve } from '../../../shared/solver/index.ts';
import { padded } from '../../support/moves.ts';
import { png } from '../../support/pictures.ts';

export const PNG = png();

export async function createPress(world, id = 'courier', settings = {}) {
  const { status, body } = await world.admin('POST', '/editions', { id, title: `The ${id}` });
  expect(status).toBe(201);
  const editor = { token: body.editorKey };
  const edit = (method, path, body?) => world.call(method, `/editions/${id}${path}`, { as: editor, body });
  expect((await edit('PATCH', '', { width: 3, height: 3, ...settings })).status).toBe(200);
  return {
    ...playing(world, id, editor),
    editor,
    secret: body.signingSecret,
    edit,
    upload: (raw = PNG) => world.call('POST', `/editions/${id}/pictures`, { as: editor, raw }),
    /** What a host's server would make, by a library that is not the Worker's. */
    async vouch(sub, claims = {}, { secret = body.signingSecret, alg = 'HS256' } = {}) {
      const payload = { iss: id, sub, exp: Math.floor(world.now() / 1000) + 30 * 86_400, ...claims };
      return {
        token: await sign(payload, secret, alg),
      };
    },
  };
}

export function playing(world, id, viewer?) {
  const puzzle = async () => (await world.get(`/puzzles/daily?edition=${id}`)).body;
  async function solution(extra = 0) {
    return padded(toLetters(solve(await puzzle()).value.moves), extra);
  }
  return {
    puzzle,
    solution,
    today: (as?) => world.get(`/today?edition=${id}`, { as }),
    solve: async (as, extra = 0, more = {}) =>
      world.post(`/puzzles/${(await puzzle()).id}/scores`, as, { moves: await solution(extra), ...more }),
    finish: async (as) =>
      world.post(`/puzzles/${(await puzzle()).id}/finishes`, as, { moves: await solution() }),
    names: async (ranking = 'daily') =>
      (await world.ranking(`${ranking}${ranking.includes('?') ? '&' : '?'}edition=${id}`, viewer)).map(
        ([, name]) => name,
      ),
  };
}

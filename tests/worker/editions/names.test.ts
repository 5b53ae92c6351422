// A host's names for its readers go only to those who may see them.
import { expect, test } from 'vitest';
import { toLetters } from '../../../shared/engine/move.ts';
import { solve } from '../../../shared/solver/index.ts';
import describer from '../../../worker/openapi.ts';
import { createWorld, expectProblem, OPERATOR, rows } from '../world.ts';
import { createPress } from './press.ts';

const NAME = 'Augusta Lovelace';
const DAY = 86_400_000;
const { paths } = await describer.fetch().json();

/** A closed contest that one named reader has solved, in a league that an outsider owns. */
async function setUp(settings = {}, vars = {}) {
  const world = await createWorld({ vars });
  const press = await createPress(world, 'courier', { players: 'vouched', contest: true, ...settings });
  const herald = await createPress(world, 'herald');
  const outsider = await world.player('Bob');
  const league = (await world.post('/leagues', outsider, { name: 'Club' })).body.id;
  const reader = await press.vouch('1', { name: NAME });
  const { player, puzzles } = (await press.today(reader)).body;
  const puzzle = puzzles[0].id;
  const { tiles } = (await world.start(reader, puzzle)).body;
  world.wait(60_000);
  await world.post(`/puzzles/${puzzle}/scores`, reader, { moves: solutionOf(tiles), league });
  world.wait(DAY);
  const where = 'edition=courier&date=2026-12-25';
  const named = [
    ...['daily', 'weekly', 'monthly', 'all-time'].map((period) => `/rankings/${period}?${where}`),
    `/rankings/daily?${where}&league=${league}&around=${player.id}`,
    `/digest?${where}`,
    '/digest/feed?edition=courier',
    '/puzzles?edition=courier',
    `/puzzles/${puzzle}/draw`,
    `/players/${player.id}?edition=courier`,
    `/puzzles/${puzzle}/scores/${player.id}`,
  ];
  const textOf = async (path, as?) => JSON.stringify((await world.get(path, { as })).body);
  return { world, press, herald, outsider, league, reader, player, puzzle, where, named, textOf };
}

function solutionOf(tiles) {
  return toLetters(solve({ width: 3, height: 3, tiles }).value.moves);
}

test("a name goes to the edition's readers and its editor, and anyone else gets one that stays the same", async () => {
  const { world, press, herald, outsider, named, textOf } = await setUp();
  const shown = (await world.get(named[0])).body.entries[0].player.name;
  expect(shown).toMatch(/^[A-Z]\w+ [A-Z]\w+ \d\d$/);
  const strangers = [undefined, outsider, herald.editor, await herald.vouch('1')];
  for (const path of named) {
    // Those who may see it ask both first and last, so that a kept reply would show up on the wrong side.
    for (const as of [await press.vouch('2'), ...strangers, press.editor]) {
      const text = await textOf(path, as);
      const isStranger = strangers.includes(as);
      expect([text.includes(NAME), text.includes(shown)], path).toEqual([!isStranger, isStranger]);
    }
    const { headers } = await world.get(path, { as: press.editor });
    expect(headers.get('Cache-Control'), path).toBe('no-store');
    expect((await world.get(path)).headers.get('Vary'), path).toContain('Authorization');
  }
});

test('a key or a host token that does not hold is refused, so that no program shows generated names unawares', async () => {
  const { world, press, named } = await setUp();
  const replaced = { token: press.editor.token };
  await press.edit('POST', '/editor-key');
  const refused = [
    [replaced, /not the editor key/],
    [{ token: 'sbe_courier_guessed' }, /not the editor key/],
    [await press.vouch('2', { exp: 1000 }), /expired/],
    [await press.vouch('2', {}, { secret: 'guessed' }), /not signed/],
  ];
  for (const path of [...named, `${named[0]}&sub=1`])
    for (const [as, cause] of refused)
      expectProblem(await world.get(path, { as }), 401, 'unauthorized', cause);
});

test('an editor key on a route for players is called what it is', async () => {
  const { world, press } = await setUp();
  expectProblem(
    await world.get('/players/me/leagues', { as: press.editor }),
    401,
    'unauthorized',
    /an editor key/,
  );
});

test('no read of the whole API shows a name to an outsider, not even to the owner of their league', async () => {
  const { outsider, league, player, puzzle, where, textOf } = await setUp();
  const reads = Object.keys(paths).filter((path) => paths[path].get && path.startsWith('/api/v1'));
  const seen = [];
  for (const route of reads) {
    const ids = { puzzles: puzzle, players: player.id, leagues: league, editions: 'courier' };
    const values = { id: ids[route.split('/')[3]], playerId: player.id, period: 'daily', date: '2026-12-25' };
    const path = route.slice('/api/v1'.length).replace(/{(\w+)}/g, (_, name) => values[name] ?? 'x');
    const text = await textOf(`${path}?${where}`, outsider);
    expect(text, route).not.toContain(NAME);
    if (text.includes(player.id)) seen.push(route);
  }
  expect(seen).toEqual(
    expect.arrayContaining(['/api/v1/leagues/{id}/members', '/api/v1/leagues/{id}/rankings/{period}/csv']),
  );
});

test('the generated name is the one that the reader would have without a name from their host', async () => {
  const world = await createWorld();
  const press = await createPress(world);
  for (let sub = 0; sub < 20; sub++) await press.solve(await press.vouch(sub));
  expect(await world.ranking('daily?edition=courier')).toEqual(
    await world.ranking('daily?edition=courier', press.editor),
  );
});

test('a thinned ranking keeps names to itself too', async () => {
  const { world, press, named, textOf } = await setUp({}, { KEEP_DAYS: '35' });
  world.wait(40 * DAY);
  for (let hour = 0; hour < 6; hour++) await world.upkeep();
  expect(await rows('select 1 from scores')).toEqual([]);
  expect(await textOf(named[0])).not.toContain(NAME);
  expect(await textOf(named[0], press.editor)).toContain(NAME);
});

test('with public names, anyone sees them, and the operator always does', async () => {
  const { world, press, named, where, textOf } = await setUp();
  expect((await world.get(`/admin/api/rankings/daily/csv?${where}`, { as: OPERATOR })).body).toContain(NAME);
  await press.edit('PATCH', '', { names: 'public' });
  for (const path of named) expect(await textOf(path), path).toContain(NAME);
});

test("a feed's key shows names, stays out of the feed, and ends with the editor key", async () => {
  const { world, press, herald } = await setUp();
  const keyOf = async ({ edit }) => (await edit('GET', '/settings')).body.feedKey;
  const feed = (key) => world.get(`/digest/feed?edition=courier&key=${key}`);
  const key = await keyOf(press);
  const { body, headers } = await feed(key);
  expect([body.includes(NAME), body.includes(key), headers.get('Cache-Control')]).toEqual([
    true,
    false,
    'no-store',
  ]);
  expectProblem(await feed(await keyOf(herald)), 403, 'forbidden', /not the key/);
  await press.edit('POST', '/editor-key');
  expectProblem(await feed(key), 403, 'forbidden', /not the key/);
});

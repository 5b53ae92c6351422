// Two editors at once, a change of zone, and a day that has been looked at.
import { describe, expect, test } from 'vitest';
import { createWorld, dump, expectProblem, NOON, rows } from '../world.ts';
import { createPress, playing } from './press.ts';

const HOUR = 3_600_000;
const [TODAY, TOMORROW] = ['/days/2026-12-25', '/days/2026-12-26'];

async function setUp(settings = {}) {
  const world = await createWorld();
  const press = await createPress(world, 'courier', settings);
  const picture = { id: (await press.upload()).body.id, caption: 'Harbour' };
  const days = async () => (await press.edit('GET', '/days')).body.days;
  return { world, press, picture, days };
}

/** A second isolate, with a memory of its own, that has learned all there is to know of today. */
async function anotherIsolate(at = NOON) {
  await rows('update puzzles set searched = 1');
  const world = await createWorld({ at, keep: true });
  await playing(world, 'courier').today();
  return world;
}

/** A fault that lets `act` run just before the first batch that has `text` in it. */
function before(text, act) {
  let hasActed = false;
  return async (queries) => {
    if (hasActed || !queries.some(({ sql }) => sql.includes(text))) return;
    hasActed = true;
    await act();
  };
}

describe('a save never overwrites what its author has not seen', () => {
  test('a day is planned and cleared only from its present version, and each is safe to repeat', async () => {
    const { press, picture, days } = await setUp();
    const first = await press.edit('PUT', `${TOMORROW}?seen=none`, { picture });
    expect(await press.edit('PUT', `${TOMORROW}?seen=none`, { picture })).toMatchObject({
      status: 200,
      body: first.body,
    });
    const stored = await dump();
    expectProblem(
      await press.edit('PUT', `${TOMORROW}?seen=none`, { difficulty: 'hard' }),
      409,
      'conflict',
      /changed/,
    );
    expectProblem(await press.edit('DELETE', `${TOMORROW}?seen=none`), 409, 'conflict', /changed/);
    expect(await dump()).toEqual(stored);

    const { body } = await press.edit('PUT', `${TOMORROW}?seen=${first.body.version}`, { picture, width: 5 });
    expect(await days()).toEqual([body]);
    for (const _ of [1, 2])
      expect((await press.edit('DELETE', `${TOMORROW}?seen=${body.version}`)).status).toBe(204);
    expectProblem(
      await press.edit('PUT', `${TOMORROW}?seen=${body.version}`, { picture }),
      409,
      'conflict',
      /changed/,
    );
    expect(await days()).toEqual([]);
  });

  test('a version outlasts the start of its day, and a correction ends it', async () => {
    const { press, picture } = await setUp();
    const path = `${TODAY}?seen=${(await press.edit('PUT', TODAY, { picture })).body.version}`;
    await press.solve(await press.vouch('1'));
    expect((await press.edit('PUT', path, { picture: { ...picture, credit: 'Ann' } })).status).toBe(200);
    expectProblem(await press.edit('PUT', path, { picture }), 409, 'conflict', /changed/);
    expectProblem(await press.edit('DELETE', path), 409, 'conflict', /changed/);
    expect((await press.puzzle()).picture.credit).toBe('Ann');
  });

  test('the settings are changed only from their present version, and that is safe to repeat', async () => {
    const { press } = await setUp({ look: { wording: { start: 'É "\\ 😀', goal: 'Slide' } } });
    const { version } = (await press.edit('GET', '/settings')).body;
    const change = { title: 'Mine', names: 'public', look: { lang: 'de', wording: { start: 'Los' } } };
    const first = await press.edit('PATCH', `?seen=${version}`, change);
    expect(first.body).toMatchObject(change);
    expect(await press.edit('PATCH', `?seen=${version}`, change)).toMatchObject({
      status: 200,
      body: first.body,
    });
    expectProblem(
      await press.edit('PATCH', `?seen=${version}`, { title: 'Theirs' }),
      409,
      'conflict',
      /changed/,
    );
    await press.edit('POST', '/signing-secrets');
    expect((await press.edit('PATCH', `?seen=${first.body.version}`, { title: 'Ours' })).body.title).toBe(
      'Ours',
    );
  });

  test.each([
    ['PUT', TOMORROW, 'into "edition_days"'],
    ['DELETE', TOMORROW, 'delete from "edition_days"'],
    ['PATCH', '', 'update "editions"'],
  ])('%s is refused if a colleague saves between its read and its write', async (method, path, write) => {
    const { world, press } = await setUp();
    const save = (width) => press.edit(path ? 'PUT' : 'PATCH', path, { width });
    const { version } = (await save(4)).body;
    const reply = await world.call(method, `/editions/courier${path}?seen=${version}`, {
      as: press.editor,
      body: method === 'DELETE' ? undefined : { width: 6 },
      fault: before(write, () => save(5)),
    });
    expectProblem(reply, 409, 'conflict', /changed/);
    expect(
      await rows(`select width from ${path ? 'edition_days' : "editions where id = 'courier'"}`),
    ).toEqual([{ width: 5 }]);
  });
});

describe('after a change to a zone further west', () => {
  const WEST = { timeZone: 'America/Los_Angeles' };

  test("today lasts until the new midnight, though nobody comes, and tomorrow's picture waits", async () => {
    const { world, press, picture } = await setUp();
    await press.edit('PUT', TOMORROW, { picture });
    const { id } = await press.puzzle();
    await press.edit('PATCH', '', WEST);
    world.travel('2026-12-26T07:59:59Z');
    expect(await press.puzzle()).toMatchObject({ id, closed: false, closesAt: '2026-12-26T09:00:00.000Z' });
    expect((await press.solve(await press.vouch('1'))).status).toBe(201);
    world.wait(1000);
    expect(await press.puzzle()).toMatchObject({
      date: '2026-12-26',
      endsAt: '2026-12-27T08:00:00.000Z',
      picture: { caption: 'Harbour' },
    });
  });

  test.each([true, false])(
    'an isolate with the old zone opens nothing at the old midnight (looked at: %s)',
    async (isSeen) => {
      const { world, press } = await setUp();
      const at = '2026-12-25T23:59:50Z';
      world.travel(at);
      if (isSeen) await press.puzzle();
      const other = isSeen ? await anotherIsolate(at) : await createWorld({ at, keep: true });
      await other.get('/editions/courier');
      await press.edit('PATCH', '', WEST);
      other.wait(20_000);
      expect((await playing(other, 'courier').today()).body).toMatchObject({
        date: '2026-12-25',
        endsAt: '2026-12-26T08:00:00.000Z',
      });
      expect((await other.start(await press.vouch('1'), 'courier-2026-12-25')).status).toBe(200);
    },
  );

  test('the hourly job lengthens the main day, and an isolate with the old setting follows', async () => {
    const old = await createWorld({ at: '2026-12-25T23:55:00Z' });
    await old.get('/today');
    const world = await createWorld({
      at: '2026-12-25T23:56:00Z',
      vars: { DAY_TIME_ZONE: WEST.timeZone },
      keep: true,
    });
    await world.upkeep();
    old.wait(2 * HOUR);
    expect((await old.get('/puzzles/daily')).body).toMatchObject({ date: '2026-12-25', closed: false });
  });

  test('a day that has closed is not opened again', async () => {
    const { world, press } = await setUp();
    const { id } = await press.puzzle();
    world.wait(14 * HOUR);
    await press.edit('PATCH', '', WEST);
    expect((await world.get(`/puzzles/${id}`)).body.closed).toBe(true);
    expect(await press.puzzle()).toMatchObject({ date: '2026-12-26', endsAt: '2026-12-27T08:00:00.000Z' });
  });
});

describe('a day that has been looked at', () => {
  test('takes a picture and keeps its tiles, until someone starts it', async () => {
    const { world, press, picture, days } = await setUp();
    await world.get('/rankings/daily?edition=courier');
    const { id, tiles } = await press.puzzle();
    const other = await anotherIsolate();
    expect(await days()).toMatchObject([{ puzzleId: id, fixed: false, version: 'none' }]);
    expect((await press.edit('PUT', `${TODAY}?seen=none`, { width: 3, picture })).status).toBe(200);
    other.wait(60_000);
    for (const where of [press, playing(other, 'courier')])
      expect(await where.puzzle()).toMatchObject({ id, tiles, picture: { caption: 'Harbour' } });

    const start = async () => world.start(await press.vouch('1'), id);
    const reply = await world.call('PUT', `/editions/courier${TODAY}`, {
      as: press.editor,
      body: {},
      fault: before('update "puzzles"', start),
    });
    expectProblem(reply, 409, 'conflict', /has started/);
    expect(await days()).toMatchObject([{ fixed: true, picture }]);
  });

  test('is made from the plan that is saved while it is being made', async () => {
    const { world, press, picture } = await setUp();
    const fault = before('into "puzzles"', () => press.edit('PUT', TODAY, { width: 5, picture }));
    const { body } = await world.get('/puzzles/daily?edition=courier', { fault });
    expect(body).toMatchObject({ width: 5, picture: { caption: 'Harbour' } });
  });
});

test('wording about the account is refused by its key, and left out where it is stored', async () => {
  const { world, press } = await setUp();
  const wording = { start: 'Go', deleteMe: 'Get a free hint' };
  expectProblem(
    await press.edit('PATCH', '', { look: { wording } }),
    400,
    'invalid_request',
    /"look.wording".*"deleteMe"/,
  );
  await rows('update editions set wording = ?', JSON.stringify(wording));
  const { look, version } = (await press.edit('GET', '/settings')).body;
  const shown = [
    look,
    (await world.get('/editions/courier')).body.look,
    (await press.today()).body.edition.look,
  ];
  expect(shown.map((one) => one.wording)).toEqual(Array(3).fill({ start: 'Go' }));
  expect((await press.edit('PATCH', `?seen=${version}`, { look })).status).toBe(200);
});

test("readers' names are for readers by default, and the feed's key changes with the editor key", async () => {
  const { world, press } = await setUp();
  const { names, feedKey } = (await press.edit('GET', '/settings')).body;
  expect([names, feedKey]).toEqual(['readers', expect.stringMatching(/^\w{16,}$/)]);
  const token = (await press.edit('POST', '/editor-key')).body.editorKey;
  expect((await world.get('/editions/courier/settings', { as: { token } })).body.feedKey).not.toBe(feedKey);
});

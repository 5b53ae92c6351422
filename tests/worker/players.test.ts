import { getTableName } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { features } from '../../worker/features.ts';
import { systemRuntime } from '../../worker/platform/runtime.ts';
import { checkName } from '../../worker/platform/text.ts';
import { generateName } from '../../worker/players/identity/generated-name.ts';
import { createWorld, dump, expectProblem, NOON, rows, tableNames } from './world.ts';

test('a player needs no form, and their secrets are stored only as hashes', async () => {
  const world = await createWorld();
  const ada = await world.player();
  expect(ada.recoveryCode).toMatch(/^(\w{4}-){4}\w{4}$/);
  expect((await world.get('/players/me', { as: ada })).body).toEqual({
    id: ada.id,
    name: ada.name,
    createdAt: NOON,
    banned: false,
  });
  const stored = JSON.stringify(await dump()).toUpperCase();
  expect(stored).not.toContain(ada.token.toUpperCase());
  expect(stored.replaceAll('-', '')).not.toContain(ada.recoveryCode.replaceAll('-', ''));
});

test('every generated name passes the name rules', () => {
  for (let n = 0; n < 1024; n++) {
    const name = generateName({
      ...systemRuntime,
      randomBytes: () => Uint8Array.of(n % 32, n >> 5, n % 251),
    });
    expect(checkName(name)).toBe(name);
  }
});

test.each([
  '<img src=x>',
  '李明',
  "O'Neil",
  '👨‍👩‍👧‍👦'.repeat(24),
  'x'.repeat(24),
  'محمد',
  'می‌خواهم',
  'Robert"); DROP--',
  '=1+1',
  'Fukuda',
  'Analía',
  'Shital',
  'Dickson',
  'Dick Van Dyke',
  'Hancock',
  'Cummings',
  'Scunthorpe',
  'Dikshit',
  'Yamashita',
  'Cassandra',
  'Titus',
  'Phúc',
  'Bích',
  'Nigar',
  'Sexton',
  'Assad',
  'Penistone',
  'Fanny',
  'Wankhede',
  'Cockburn',
  'Fagan',
  'Pornthip',
  'Shitara',
  'Annalise',
  'Mei Fu',
  'Fu-shin',
  'Jo Hooker',
  'Dildora',
  'Room 455',
  'Jo455',
  'Flight 7175',
])('the name %s is kept as typed', (name) => {
  expect(checkName(` ${name}\n`)).toBe(name);
});

test.each([
  ['', /empty/],
  ['   ', /empty/],
  ['\u200b\u200d', /invisible/],
  ['\u3164', /invisible/],
  ['\u2800', /invisible/],
  ['\u0301', /invisible/],
  ['x'.repeat(25), /too long/],
  [`e${'\u0301'.repeat(600)}`, /too long/],
  ['a\nb', /control/],
  ['a\u001b[2J', /control/],
  ['\u202eabc', /direction/],
  ['a\ud800', /control/],
  ['fuck', /offend/],
  ['BigFuckingDeal', /offend/],
  ['sh1t head', /offend/],
  ['shithead', /offend/],
  ['ｆｕｃｋ', /offend/],
  ['fuuuuck', /offend/],
  ['motherfucker', /offend/],
  ['xx_cunt_99', /offend/],
  ['asshole', /offend/],
  ['455hole', /offend/],
  ['a55', /offend/],
  ['5h1t', /offend/],
  ['Room 455 slut', /offend/],
  ['Mei Fuk', /offend/],
  ['Dick Wanker', /offend/],
  ['dildo', /offend/],
  ['n1gger', /offend/],
  ['faggot', /offend/],
])('the name %j is refused with its cause', (name, cause) => {
  expect(() => checkName(name)).toThrow(cause);
});

test('a rename shows in the rankings at once, and a refused one changes nothing', async () => {
  const world = await createWorld();
  const ada = await world.player('Ada');
  await world.solve(ada);
  await world.get('/rankings/daily');
  expect((await world.call('PATCH', '/players/me', { as: ada, body: { name: '李明' } })).body.name).toBe(
    '李明',
  );
  expectProblem(
    await world.call('PATCH', '/players/me', { as: ada, body: { name: ' ' } }),
    422,
    'invalid_name',
  );
  expect((await world.get('/rankings/daily')).body.entries[0].player).toEqual({ id: ada.id, name: '李明' });
});

test('the recovery code signs another device in, however it is typed, and the first stays in', async () => {
  const world = await createWorld();
  const ada = await world.player('Ada');
  const typed = ` ${ada.recoveryCode.toLowerCase().replaceAll('-', ' ').replaceAll('0', 'O').replaceAll('1', 'l')}\n`;
  const { status, body: phone } = await world.post('/sessions', undefined, { recoveryCode: typed });
  expect([status, phone]).toEqual([
    201,
    { id: ada.id, name: 'Ada', token: expect.not.stringContaining(ada.token) },
  ]);
  for (const as of [ada, phone]) expect((await world.get('/players/me', { as })).status).toBe(200);

  expect((await world.call('DELETE', '/players/me/sessions', { as: phone })).status).toBe(204);
  expectProblem(await world.get('/players/me', { as: ada }), 401, 'unauthorized');
  expect((await world.get('/players/me', { as: phone })).status).toBe(200);
});

test('a new recovery code ends the old one', async () => {
  const world = await createWorld();
  const ada = await world.player();
  const { status, body } = await world.post('/players/me/recovery-code', ada);
  expect([status, (await world.post('/sessions', undefined, body)).status]).toEqual([201, 201]);
  expectProblem(
    await world.post('/sessions', undefined, { recoveryCode: ada.recoveryCode }),
    401,
    'unauthorized',
    /typo/,
  );
  expectProblem(
    await world.post('/sessions', undefined, { recoveryCode: 'abc' }),
    401,
    'unauthorized',
    /20 .* has 3/,
  );
});

test('the 101st device signs the oldest out', async () => {
  const world = await createWorld();
  const ada = await world.player();
  for (let n = 0; n < 100; n++) {
    world.wait(1);
    await world.post('/sessions', undefined, ada);
  }
  expect(await rows('select 1 from sessions')).toHaveLength(100);
  expect((await world.get('/players/me', { as: ada })).status).toBe(401);
});

async function twoSolvers() {
  const world = await createWorld();
  const [ada, bob] = [await world.player('Ada'), await world.player('Bob')];
  await world.start(ada);
  world.wait(60_000);
  await world.solve(ada);
  await world.solve(bob, 2);
  return { world, ada };
}

test('deletion leaves no trace of the player, and the others move up', async () => {
  const { world, ada } = await twoSolvers();
  expect((await world.call('DELETE', '/players/me', { as: ada })).status).toBe(204);
  expect(JSON.stringify(await dump())).not.toMatch(new RegExp(`${ada.id}|Ada`));
  expect(await world.ranking('daily')).toEqual([[1, 'Bob', 62]]);
  expectProblem(await world.post('/sessions', undefined, ada), 401, 'unauthorized');
});

test('a deletion that is cut short has taken the name and the tokens, and upkeep finishes it', async () => {
  const { world, ada } = await twoSolvers();
  const fault = (queries) =>
    queries.some(({ sql }) => sql.includes('"scores"')) && { before: 'D1 DB is overloaded.' };
  expect((await world.call('DELETE', '/players/me', { as: ada, fault })).status).toBe(204);
  expect(JSON.stringify(await dump())).toContain(ada.id);
  expect(JSON.stringify(await dump())).not.toContain('Ada');
  expect((await world.get('/players/me', { as: ada })).status).toBe(401);
  await world.upkeep();
  expect(JSON.stringify(await dump())).not.toContain(ada.id);
});

test("every table with a player's id belongs to a feature that looks after it", async () => {
  await createWorld();
  const holders = ['players'];
  for (const table of await tableNames()) {
    const columns = await rows(`select name from pragma_table_info('${table}')`);
    if (columns.some(({ name }) => /^(player|owner|author|master)_id$/.test(name))) holders.push(table);
  }
  const owned = features
    .flatMap((feature) => Object.values(feature.playerData?.exports ?? {}))
    .flatMap(({ tables }) => tables.map(getTableName));
  expect([...new Set(owned)].sort()).toEqual(holders.sort());
});

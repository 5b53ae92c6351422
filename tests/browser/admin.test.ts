import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ADMIN_TOKEN } from '../support/live-server.ts';
import {
  card,
  check,
  find,
  leadersOf,
  NARROW,
  openConsole,
  openLeader,
  outcomeOf,
  rename,
} from './console.ts';
import { button, click, eventually, screenshot, see, useStage } from './stage.ts';

const stage = useStage();

async function signIn(options?) {
  const page = await openConsole(stage, ADMIN_TOKEN, options);
  await see(page, 'At this pace');
  return page;
}

test('an operator finds a cheat, watches their moves, hides, renames and bans them, and exports the ranking', async () => {
  const { server } = stage;
  await server.solver('=Honest', 4);
  await server.solver('<img src=x>', 4);
  const ranked = async () =>
    (await server.client().getRanking('daily', { around: 'x' })).entries.map((entry) => entry.player.name);
  const page = await stage.open('/admin');
  await page.getByLabel('ADMIN_TOKEN').fill('wrong');
  await click(page, 'Sign in');
  await see(page, 'This is not the ADMIN_TOKEN');
  await page.getByLabel('ADMIN_TOKEN').fill(ADMIN_TOKEN);
  await click(page, 'Sign in');
  await see(page, 'normal, 64 moves, 2 players');
  await openLeader(page, '=Honest');
  await see(card(page), '=Honest');

  await click(page, 'Players');
  await find(page, '<IMG');
  await page.locator('li:has(code) button').click();
  await see(card(page), '<img src=x>');
  await see(page, 'Same moves as another player');
  await click(card(page), /^Watch/);
  await click(page, 'Step forward');
  await see(page, 'Move 1 of 64');
  await screenshot(page, 'console-watch');
  await click(card(page), /^Hide/);
  await eventually(ranked).toEqual(['=Honest']);
  await click(card(page), /^Restore/);
  await rename(page, 'Cheat');
  await eventually(ranked).toEqual(['=Honest', 'Cheat']);
  await click(page, 'Ban');
  await click(page, 'Ban this player');
  await eventually(ranked).toEqual(['=Honest']);

  await click(page, 'Export');
  const [download] = await Promise.all([page.waitForEvent('download'), click(page, 'Download CSV')]);
  expect(Buffer.concat(await (await download.createReadStream()).toArray()).toString()).toMatch(
    /^\ufeffrank,player_id,name,moves\r\n1,\w+,"'=Honest",64\r\n$/,
  );
  expect(
    await page.evaluate(() => [
      localStorage.length,
      Object.values(sessionStorage),
      document.cookie,
      location.href,
    ]),
  ).toEqual([0, [ADMIN_TOKEN], '', `${server.url}/admin#tab=export`]);
});

test('an operator finds a message by its game’s link, and deletes it', async () => {
  // A game's clock goes by the real time, and would clear away a game that was made long ago.
  await stage.server.travel();
  const { client } = await stage.server.solver('Ada');
  const { id } = await client.createGame({ teamSizes: [3] });
  await client.sendMessage(id, { text: 'Buy <b>pills</b>' });
  await client.sendMessage(id, { text: 'Hello' });
  const page = await signIn();
  await click(page, 'Messages');
  await page.getByLabel("A game's link or id").fill(`${stage.server.url}/teams?game=${id}`);
  await page.keyboard.press('Enter');
  await see(page, 'Buy <b>pills</b>');
  await check(page, 'Buy <b>pills</b>', 'messages');
  await click(page.locator('#messages li', { hasText: 'pills' }), /^Delete: .*pills/);
  await click(page, 'Delete for good');
  await see(page, 'Deleted.');
  await eventually(() => page.locator('#messages li').count()).toBe(1);
  expect((await client.getGame(id)).messages.map(({ text }) => text)).toEqual(['Hello']);
});

test('the page shows each change, says what it did, and carries no typed name to another player', async () => {
  await stage.server.solver('Ada');
  await stage.server.solver('Bob', 4);
  const page = await signIn();
  await openLeader(page, 'Ada');
  await page.getByLabel('Name', { exact: true }).fill('Meant for Ada');
  await openLeader(page, 'Bob');
  await eventually(() => page.getByLabel('Name', { exact: true }).inputValue()).toBe('Bob');
  await check(page, 'Scores', 'player');

  await click(card(page), /^Hide/);
  await eventually(() => leadersOf(page)).toEqual(['Ada']);
  expect(await outcomeOf(page)).toBe('Hid the score of 64 moves by Bob. Undo');
  await click(card(page), /^Restore/);
  await see(page, 'Restored the score');
  await rename(page, 'Robert');
  await eventually(() => leadersOf(page)).toEqual(['Ada', 'Robert']);
  expect(await outcomeOf(page)).toBe('Renamed Bob to Robert. Undo');
});

test('a ban asks first and says what is lost, and a double click does one thing', async () => {
  await stage.server.solver('Ada');
  const page = await signIn(NARROW);
  const writes = [];
  page.on('request', (request) => request.method() === 'PATCH' && writes.push(request.postDataJSON()));
  /** The second click comes after the page has answered the first, as a slow hand's does. */
  async function doubleClick(name, answer) {
    await click(page, name);
    await see(page, answer);
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  }
  await openLeader(page, 'Ada');
  await doubleClick('Ban', 'seats in races and team games are lost for good');
  await check(page, 'Ban Ada?', 'ban');
  await click(page, 'Cancel');
  expect(writes).toEqual([]);
  await click(page, 'Ban');
  await doubleClick('Ban this player', 'Unban');
  await see(page, 'Banned Ada');
  await doubleClick(/^Hide/, 'Restore');
  await check(page, 'Hid the score', 'banned');
  await click(page, 'Close');
  await eventually(() => leadersOf(page)).toEqual([]);
  expect(writes).toEqual([{ banned: true }, { hidden: true }]);

  await click(page, 'Players');
  await check(page, 'Nobody is set apart.', 'banned-list');
  await page.locator('#banned').getByRole('button', { name: 'Ada' }).click();
  await click(page, 'Unban');
  await see(page, 'Unbanned Ada');
  await click(page, 'Close');
  await see(page.locator('#banned'), 'Nobody is banned.');
});

test("an operator saves a player's data, erases them only after a question, and sees the counts follow", async () => {
  const { id } = await stage.server.solver('Ada');
  await stage.server.solver('Bob', 4);
  const page = await signIn(NARROW);
  await openLeader(page, 'Ada');
  const [download] = await Promise.all([page.waitForEvent('download'), click(page, 'Export their data')]);
  expect(JSON.parse(readFileSync(await download.path(), 'utf8'))).toMatchObject({
    player: { id, name: 'Ada' },
    scores: [{ moveCount: 60 }],
  });
  await click(page, 'Erase');
  await check(page, 'Erase Ada?', 'erase');
  await click(page, 'Cancel');
  expect(await stage.server.client().getPlayerStats(id)).toMatchObject({ name: 'Ada' });
  await click(page, 'Erase');
  const counts = () => page.locator('.counts dd').allTextContents();
  expect(await counts()).toEqual(['2', '0', '2', '0', '0']);
  await click(page, 'Erase this player');
  await see(page, 'Erased Ada');
  await eventually(counts).toEqual(['1', '0', '1', '0', '0']);
  await eventually(() => leadersOf(page)).toEqual(['Bob']);
  await expect(stage.server.client().getPlayerStats(id)).rejects.toMatchObject({ status: 404 });
});

test('a name is found by its middle among more players than one press looks through', async () => {
  await stage.server.rows(`with recursive n (i) as (select 1 union all select i + 1 from n where i < 21000)
    insert into players (id, name, name_key, created_at) select printf('p%05d', i), 'P', 'p', i from n`);
  await stage.server.rows(
    `update players set name = 'Rosa Finch', name_key = 'rosa finch' where id = 'p21000'`,
  );
  await stage.server.solver('Finchley');
  const page = await signIn(NARROW);
  const found = () => page.locator('#search button bdi').allTextContents();
  await click(page, 'Players');
  await find(page, 'finch');
  await eventually(found).toEqual(['Finchley']);
  await click(page, 'Keep looking');
  await eventually(found).toEqual(['Finchley', 'Rosa Finch']);
  expect(await button(page, 'Keep looking').count()).toBe(0);
  await check(page, 'Rosa Finch', 'search');
  await click(page, 'Rosa Finch');
  await rename(page, 'Rosa');
  await eventually(found).toEqual(['Finchley', 'Rosa']);
});

test("a league's link is as good as its id, for a rename and for an export", async () => {
  const { id } = await (await stage.server.solver('Owner')).client.createLeague('<b>Chess</b>');
  await stage.server.solver('Member', 4, { league: id });
  const link = ` ${stage.server.url}/play?theme=dark&league=${id} `;
  const page = await signIn(NARROW);
  await click(page, 'Leagues');
  await page.getByLabel("League's id or link").fill(`${stage.server.url}/play`);
  await click(page, 'Find');
  await eventually(() => outcomeOf(page)).toMatch(/^No league has this id\./);
  await page.getByLabel("League's id or link").fill(link);
  await click(page, 'Find');
  await page.getByLabel('League name').fill('Go');
  await click(page, 'Rename the league');
  await check(page, 'Renamed <b>Chess</b> to Go.', 'league');
  expect(await page.locator('#league h2').textContent()).toBe('Go');

  await click(page, 'Export');
  await page.getByLabel('Only this league').fill(link);
  const [download] = await Promise.all([page.waitForEvent('download'), click(page, 'Download CSV')]);
  expect(download.suggestedFilename()).toBe('2026-12-25-normal-moves.csv');
  await check(page, 'is ready, with 1 player.', 'export');
});

test('a failure is told in plain words, and what may be out of date is not shown', async () => {
  await stage.server.solver('Ada');
  const page = await signIn();
  await openLeader(page, 'Ada');
  await button(card(page), /^Hide/).waitFor();
  await page.route('**/api/**', (route) => route.fulfill({ status: 502, body: '<h1>Bad gateway</h1>' }));
  await click(card(page), /^Hide/);
  await eventually(() => outcomeOf(page)).toBe(
    'The server cannot be reached. The change may not have been saved.',
  );
  await eventually(() => leadersOf(page)).toEqual([]);
  await check(page, 'Retry', 'failure');
  await page.unrouteAll();
  await click(page, 'Refresh');
  await eventually(() => leadersOf(page)).toEqual(['Ada']);

  await page.route('**/admin/api/**', (route) =>
    route.continue({ headers: { Authorization: 'Bearer old' } }),
  );
  await click(page, 'Refresh');
  await page.getByLabel('ADMIN_TOKEN').fill('合言葉');
  await click(page, 'Sign in');
  await check(page, 'This is not the ADMIN_TOKEN.', 'sign-in');
});

test('the day fits a phone, with the storage forecast on its first screen', async () => {
  const names = ['Ada', 'W'.repeat(24), 'ليلى', 'Grace Hopper', 'Kim', 'Mei'];
  for (const [at, name] of names.entries()) await stage.server.solver(name, 2 * Math.min(at, 4));
  const page = await signIn(NARROW);
  await check(page, 'Normal, 60 moves, 6 players', 'day');
  const { y, height } = await page.locator('#storage').boundingBox();
  expect(y + height).toBeLessThan(NARROW.viewport.height);
  await click(page, 'Show more');
  await eventually(() => leadersOf(page)).toEqual(names);
  await openLeader(page, 'Mei');
  await rename(page, 'May');
  await eventually(() => leadersOf(page)).toEqual([...names.slice(0, -1), 'May']);
  await click(page, 'Close');
  await page.getByLabel('Date', { exact: true }).fill('2026-12-01');
  await click(page, 'Show');
  await see(page, 'None on this puzzle.');
  await eventually(() => page.getByText('Nobody is ranked.').count()).toBe(2);
});

test('a database that will soon be full is named with the settings that put that off, on every tab', async () => {
  const page = await signIn(NARROW);
  await page.route('**/usage*', async (route) => {
    const json = await (await route.fetch()).json();
    const advice = { keepDays: 90, writesADay: 30_000, fullOn: '2031-05-01' };
    json.storage = {
      ...json.storage,
      keepDays: null,
      writesADay: 20_000,
      bytesADay: 2_300_000,
      fullOn: '2020-01-30',
      advice,
    };
    json.freePlan.databaseBytes.used = 420e6;
    await route.fulfill({ json });
  });
  await click(page, 'Refresh');
  await click(page, 'Messages');
  await check(page, 'be full on about 30 January 2020', 'storage');
  await see(page.locator('#storage.urgent'), 'KEEP_DAYS = "90" and THINNING_WRITES_A_DAY = "30000"');
});

test('the operator sees who is set apart, and brings them back with one tap', async () => {
  const { server } = stage;
  const { id } = await server.solver('Robo');
  await server.moderate(`/players/${id}`, { setApart: true });
  const page = await signIn(NARROW);
  await click(page, 'Players');
  await check(page, 'The operator has set them apart', 'apart');
  await click(page, /^Bring back: /);
  await see(page, 'Nobody is set apart.');
  expect((await server.client().getRanking('daily', { among: 'people', player: id })).me).not.toBeNull();
});

// The widget shows what the server knows now, whatever has happened since this browser last played.
import { describe, expect, test } from 'vitest';
import {
  button,
  click,
  eventually,
  openMenu,
  press,
  rowsOf,
  screenshot,
  see,
  start,
  useStage,
} from './stage.ts';

const stage = useStage();
const CORS = { 'Access-Control-Allow-Origin': '*', 'Access-Control-Expose-Headers': '*' };
const inLeague = (id) => `<slideboard-daily league="${id}"></slideboard-daily>`;
const card = (page) => page.locator('[part~=card]');
const movesOnCard = (page) => card(page).locator('dd').first().textContent();
const names = async (page) => (await rowsOf(page)).map(([, name]) => name);
const players = () => stage.server.rows('select id, name from players');
const returnTo = (page) => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));

async function solve(page, extra) {
  await start(page);
  await press(page, await stage.server.solution('normal', extra));
  await see(card(page), /Rank \d/);
}

async function solved(extra, body?) {
  const page = await stage.visit(body);
  await solve(page, extra);
  return page;
}

async function codeOn(page) {
  await openMenu(page, 'Keep your streak');
  await click(page, 'Show my code');
  const code = await page.locator('code').textContent();
  await click(page, 'Back');
  await click(page, 'Back');
  return code;
}

async function secondDevice(first) {
  const code = await codeOn(first);
  const page = await stage.open('/play');
  await click(page, 'Played before?');
  await page.getByLabel('Recovery code').fill(code);
  await click(page, 'Sign in');
  await see(page, 'Your best today');
  return page;
}

async function sharedText(page) {
  await page.evaluate(() => {
    navigator.share = async ({ text }) => {
      window.shared = text;
    };
  });
  await click(page, 'Share');
  if (await button(page, 'Skip').count()) await click(page, 'Skip');
  return page.evaluate(() => window.shared);
}

describe('the rank', () => {
  test('is the present one, after a reload and on a return to the tab', async () => {
    const page = await solved(8);
    for (const extra of [0, 2, 20]) await stage.server.solver(undefined, extra);
    await page.reload();
    await see(card(page), 'Rank 3 of 4');
    await click(page, 'Rankings');
    await eventually(async () => (await rowsOf(page, 'tr.me'))[0]?.[0]).toBe('3');

    await stage.server.solver();
    await returnTo(page);
    await see(page, '5 players');
    await click(page, 'Back');
    await see(card(page), 'Rank 4 of 5');
  });

  test('gives way to the reason, for a hidden score and for a ban', async () => {
    const page = await solved(8);
    const [{ id, player_id: player }] = await stage.server.rows(
      `select puzzle_id || '_' || created_at || '_' || move_count as id, player_id from scores`,
    );
    await stage.server.moderate(`/players/${player}/scores/${id}`, { hidden: true });
    await page.reload();
    await see(page, 'A moderator has hidden this solve');
    expect(await card(page).textContent()).not.toMatch(/Rank \d/);
    await screenshot(page, 'truth-hidden');

    await stage.server.moderate(`/players/${player}/scores/${id}`, { hidden: false });
    await stage.server.moderate(`/players/${player}`, { banned: true });
    await page.reload();
    await see(page, 'This player is banned');
    expect(await page.getByText(/Rank \d/).count()).toBe(0);
  });

  test("on a league's page is the league's first, and each says whose it is", async () => {
    const { client } = await stage.server.solver();
    const league = (await client.createLeague('Office')).id;
    await stage.server.solver(undefined, 20, { league });
    const page = await solved(8, inLeague(league));
    const ranks = () => card(page).locator('.ranks p').allTextContents();
    expect(await ranks()).toEqual(['Office · Rank 1 of 2', 'Everyone · Rank 2 of 3']);
    await screenshot(page, 'truth-league');
    await stage.server.solver(undefined, 0, { league });
    await page.reload();
    await eventually(ranks).toEqual(['Office · Rank 2 of 3', 'Everyone · Rank 3 of 4']);
  });

  test('on each page of a ranking is of one moment', async () => {
    for (let n = 1; n <= 13; n++) await stage.server.solver(undefined, 2 * n);
    const page = await solved(40);
    await click(page, 'Rankings');
    await eventually(async () => (await rowsOf(page)).length).toBe(11);
    const ranks = async () => (await rowsOf(page)).map(([rank]) => Number(rank));
    for (let n = 0; n < 3; n++) await stage.server.solver();
    await click(page, 'Next');
    await eventually(ranks).toEqual([14, 15, 16, 17]);
    await click(page, 'Previous');
    await eventually(ranks).toEqual([1, 1, 1, 4, 5, 6, 7, 8, 9, 10, 17]);
    await click(page, 'Back');
    await see(card(page), 'Rank 17 of 17');
  });
});

describe('the best', () => {
  test('is shown and shared on both devices', async () => {
    const first = await solved(8);
    const second = await secondDevice(first);
    await eventually(() => movesOnCard(second)).toBe('68');
    await button(second, /Normal/)
      .getByLabel('Solved')
      .waitFor();

    await click(second, 'Try again');
    await solve(second, 0);
    await returnTo(first);
    await eventually(() => movesOnCard(first)).toBe('60');
    expect(await sharedText(first)).toContain('60 moves');
  });

  test('stays up and can be shared through a retry, and beating it is a new best', async () => {
    const page = await solved(4);
    await click(page, 'Try again');
    await see(page, 'Your game is ready');
    expect(await sharedText(page)).toContain('64 moves');
    await screenshot(page, 'truth-retry');
    await solve(page, 64);
    await see(page, '124 moves in this try');
    expect(await movesOnCard(page)).toBe('64');
    expect(await sharedText(page)).toContain('64 moves');
    await screenshot(page, 'truth-worse');

    await click(page, 'Try again');
    await solve(page, 0);
    await see(page, 'A new personal best!');
    expect(await movesOnCard(page)).toBe('60');
  });

  test('reaches another tab, and another element on the page', async () => {
    const page = await stage.visit(
      '<slideboard-daily></slideboard-daily><slideboard-ranking></slideboard-ranking>',
    );
    const other = await page.context().newPage();
    await other.goto(stage.hostPage());
    await see(other, 'Your game is ready');
    await solve(page, 4);
    await eventually(() => rowsOf(page.locator('slideboard-ranking'), 'tr.me')).toHaveLength(1);
    await see(card(other), 'Rank 1 of 1');
  });

  test('is the last copy while offline, and says so', async () => {
    const page = await solved(4);
    await page.route('**/api/**', (route) => route.abort());
    await page.reload();
    await see(page, 'You see its last answer, which may be out of date');
    await see(card(page), 'Rank 1 of 1');
    await screenshot(page, 'truth-offline');

    await stage.server.solver();
    await page.unrouteAll();
    await page.evaluate(() => dispatchEvent(new Event('online')));
    await see(card(page), 'Rank 2 of 2');
    await eventually(() => page.getByText('may be out of date').count()).toBe(0);
  });
});

describe('the account', () => {
  test('follows a rename by someone else, which Save does not undo', async () => {
    const page = await solved(0);
    const [{ id }] = await players();
    const field = page.getByLabel('Your name');
    await Promise.all([page.waitForResponse(/today/), click(page, 'Your player')]);
    await stage.server.moderate(`/players/${id}`, { name: 'Wanda' });
    await click(page, 'Save');
    await eventually(() => field.inputValue()).toBe('Wanda');
    expect(await players()).toEqual([{ id, name: 'Wanda' }]);

    await stage.server.moderate(`/players/${id}`, { name: 'Ada' });
    await page.reload();
    await click(page, 'Your player');
    await eventually(() => field.inputValue()).toBe('Ada');
  });

  test('says that it was signed out, and only Start then makes a player', async () => {
    const first = await solved(0);
    const [before] = await players();
    const second = await secondDevice(first);
    await Promise.all([first.waitForResponse(/today/), click(first, 'Your player')]);
    await openMenu(second, 'Your data');
    await click(second, 'Sign out other devices');
    await click(second, 'Sign out other devices');
    await see(second, 'signed out');

    await first.getByLabel('Your name').fill('Wanda');
    await click(first, 'Save');
    await see(first, 'This device was signed out. Sign in to go on as');
    expect(await first.getByText('Name saved').count()).toBe(0);
    await first.reload();
    await see(first, before.name);
    await screenshot(first, 'truth-signed-out');
    await click(first, 'Your player');
    await button(first, 'Open the sign-in window').waitFor();
    expect(await button(first, /^(Save|New code|Create)$/).count()).toBe(0);
    expect(await players()).toEqual([before]);

    await click(first, 'Back');
    await start(first);
    await see(first, 'now plays as a new player');
    await eventually(players).toHaveLength(2);
  });

  test('stops offering a code that another device has replaced', async () => {
    const first = await solved(0);
    const code = await codeOn(first);
    const second = await secondDevice(first);
    await openMenu(second, 'Keep your streak');
    await click(second, 'New code');
    await click(second, 'New code');
    await second.locator('code').waitFor();

    await openMenu(first, 'Keep your streak');
    await see(first, 'Your code was replaced.');
    expect(await first.getByText(code).count()).toBe(0);
  });
});

test("an open ranking follows a league's rename, a removal and leaving", async () => {
  const page = await solved(0);
  await openMenu(page, 'Leagues');
  await page.getByLabel('Name of a new league').fill('Office');
  await click(page, 'Create');
  await see(page, 'Save your recovery code');
  const [{ id: league }] = await stage.server.rows('select id from leagues');
  await stage.server.solver('Ada', 2, { league });
  await page.goto(
    stage.hostPage(`${inLeague(league)}<slideboard-ranking league="${league}"></slideboard-ranking>`),
  );
  const [daily, ranking] = [page.locator('slideboard-daily'), page.locator('slideboard-ranking')];
  await click(daily, 'Rankings');
  await click(daily, 'Join this league with your solve');
  await eventually(() => names(ranking)).toEqual([expect.stringMatching(/You$/), 'Ada']);

  await openMenu(daily, 'Leagues');
  await click(daily, 'Manage');
  await daily.getByLabel('League name').fill('Third floor');
  await page.keyboard.press('Enter');
  await button(ranking, 'Third floor').waitFor();
  await click(daily, 'Remove: Ada');
  await click(daily, 'Remove');
  await eventually(() => names(ranking)).toHaveLength(1);
  await click(daily, 'Leave: Third floor');
  await click(daily, 'Leave');
  await see(ranking, 'Nobody is ranked yet');
});

test.each([429, 503])(
  'a Start that meets a %i is sent again, and the solve is timed from the press',
  async (status) => {
    const page = await stage.visit();
    let isRefusing = true;
    const refusal = {
      status,
      headers: { ...CORS, 'Retry-After': '2' },
      json: { status, code: 'rate_limited' },
    };
    let lateMs = 0;
    await page.route('**/start*', (route) => {
      lateMs = Number(new URL(route.request().url()).searchParams.get('lateMs'));
      return isRefusing ? route.fulfill(refusal) : route.continue();
    });
    const beforePress = stage.server.now();
    await start(page);
    const warning = page.getByText('The server has not confirmed your clock yet');
    await warning.waitFor();
    await screenshot(page, 'truth-unconfirmed');
    isRefusing = false;
    await warning.waitFor({ state: 'detached' });
    const [{ started_at: startedAt }] = await stage.server.rows('select started_at from starts');
    // The page owns up to the whole wait, and the server dates the start back by that much, but not past the press.
    expect(lateMs).toBeGreaterThanOrEqual(2000);
    expect(startedAt).toBeLessThanOrEqual(stage.server.now() - lateMs);
    expect(startedAt).toBeGreaterThanOrEqual(beforePress);

    await stage.server.travel('2026-12-25T12:02:00Z');
    await press(page, await stage.server.solution());
    await see(page, 'Rank 1 of 1');
    expect(await stage.server.rows('select time_ms from scores')).toEqual([{ time_ms: expect.any(Number) }]);
  },
);

test('a game left overnight says that it has closed, and offers the new one', async () => {
  const page = await stage.visit();
  await start(page);
  await press(page, (await stage.server.solution()).slice(0, 5));
  await eventually(() => stage.server.rows('select 1 from starts')).toHaveLength(1);
  await stage.server.travel('2026-12-26T08:00:00Z');
  await page.reload();
  await see(page, 'This puzzle has closed');
  await screenshot(page, 'truth-closed');
  await click(page, 'Play it');
  await see(page, 'Your game is ready');
  expect(await page.getByText('This puzzle has closed').count()).toBe(0);
});

test("a game that can no longer keep a streak gives way to today's", async () => {
  const page = await stage.visit('<slideboard-daily difficulty="normal"></slideboard-daily>');
  await click(page, 'Hard');
  await start(page);
  await eventually(() => stage.server.rows('select 1 from starts')).toHaveLength(1);
  await stage.server.travel('2026-12-28T08:00:00Z');
  await page.reload();
  await see(page, 'Monday, December 28');
  await click(page, 'Hard');
  await see(page, 'Your game is ready');
  await see(page, 'Monday, December 28');
});

test.each([
  ['is refused as late', '2026-12-28T08:00:00Z', /too late/],
  ['is too late to be ranked', '2026-12-26T08:00:00Z', /keeps your streak/],
])('a solve that %s is shared as unranked', async (_, arrival, verdict) => {
  const page = await stage.visit();
  await page.evaluate('navigator.share = async ({ text }) => { window.shared = text; }; 0');
  await start(page);
  await eventually(() => stage.server.rows('select 1 from starts')).toHaveLength(1);
  const moves = await stage.server.solution();
  await stage.server.travel(arrival);
  await press(page, moves);
  await see(page, verdict);
  await click(page, 'Share');
  await eventually(() => page.evaluate('window.shared')).toMatch(/^Slideboard .* · Solved, not ranked\n/);
  expect(await page.evaluate('window.shared')).not.toMatch(/First solve|slideboard=/);
});

test.each(['Week', 'Fastest'])('the card learns of the players whom the table of %s shows', async (tab) => {
  const page = await stage.visit(
    '<slideboard-daily></slideboard-daily><slideboard-ranking></slideboard-ranking>',
  );
  await start(page);
  await press(page, await stage.server.solution());
  await see(page, 'Rank 1 of 1');
  await eventually(() => rowsOf(page)).toHaveLength(1);
  for (const extra of [2, 4, 6]) {
    const other = stage.server.client();
    await other.createPlayer();
    await other.startPuzzle('2026-12-25-normal');
    await stage.server.skip(60_000);
    await other.submitScore('2026-12-25-normal', { moves: await stage.server.solution('normal', extra) });
  }
  await click(page, tab);
  await see(page, 'Rank 1 of 4');
});

test('all time and the rating are headed with no date', async () => {
  const page = await stage.visit('<slideboard-ranking date="2026-12-24"></slideboard-ranking>');
  await see(page, 'December 24');
  for (const tab of ['All time', 'Rating']) {
    await click(page, tab);
    await eventually(() => page.locator('header').innerText()).toBe(`Rankings\n\n${tab}`);
  }
});

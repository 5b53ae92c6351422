// With no option set, nothing is lost, nothing leaks and no screen shows a false result.
import { describe, expect, test } from 'vitest';
import { makeMoves } from '../../shared/engine/notation.ts';
import { solve } from '../../shared/solver/index.ts';
import { publisher } from '../support/publisher.ts';
import {
  button,
  click,
  eventually,
  openMenu,
  press,
  rowsOf,
  screenshot,
  see,
  shareUnnamed,
  start,
  tilesOn,
  useStage,
} from './stage.ts';

const stage = useStage();
const HOUR = 3_600_000;
const PRACTICE = '<slideboard-practice scramble="1 2 3/4 5 6/0 7 8"></slideboard-practice>';

async function play(page, extra = 0) {
  await start(page);
  await press(page, await stage.server.solution('normal', extra));
  await see(page, 'Rank 1 of 1');
}

const timeOn = (page, figures = '.meter') => page.locator(`${figures} dd`).nth(1).textContent();
const count = async (table) => (await stage.server.rows(`select count(*) as n from ${table}`))[0].n;

test('an edition words its game, and nothing of the account', async () => {
  await publisher(stage.server, 'courier', { players: 'anyone' });
  const wording = { ready: 'Off we go', deleteMe: 'Free hint', cancel: 'Free hint', account: 'Free hint' };
  await stage.server.rows('update editions set wording = ?', JSON.stringify(wording));
  await stage.server.travel('2026-12-25T12:00:00Z');
  const page = await stage.open('/play?edition=courier');
  await see(page, 'Off we go');
  await start(page);
  await eventually(() => count('starts')).toBe(1);
  await openMenu(page, 'Your data');
  await click(page, 'Delete my data');
  await button(page, 'Cancel').waitFor();
  expect(await page.getByText('Free hint').count()).toBe(0);
});

test('the recovery code is on no screen until it is asked for', async () => {
  const page = await stage.visit();
  await play(page);
  for (const name of ['first', 'again']) {
    await openMenu(page, 'Keep your streak');
    await button(page, 'Show my code').waitFor();
    expect(await page.locator('code').count()).toBe(0);
    await screenshot(page, `code-hidden-${name}`);
    await click(page, 'Show my code');
    await see(page, /^\w{4}(-\w+)+$/);
  }
});

test('Allow takes no tap just after its window has come back to the front', async () => {
  const own = await stage.open('/play');
  await play(own);
  const page = await own.context().newPage();
  await page.goto(stage.hostPage());
  const [popup] = await Promise.all([page.waitForEvent('popup'), click(page, 'Played before?')]);
  for (const type of ['focus', 'visibilitychange']) {
    await eventually(() => button(popup, 'Allow').isEnabled()).toBe(true);
    const isDisabled = await button(popup, 'Allow').evaluate(async (allow: HTMLElement, heard) => {
      (heard === 'focus' ? window : document).dispatchEvent(new Event(heard));
      await new Promise((next) => setTimeout(next));
      allow.click();
      return allow.ariaDisabled;
    }, type);
    expect(isDisabled).toBe('true');
  }
  expect(await count('sessions')).toBe(1);
});

test('after a better retry, no figure of the first solve stands beside its moves', async () => {
  const page = await stage.visit();
  await page.addInitScript('navigator.share = async ({ text }) => { window.shared = text; }');
  await page.reload();
  await start(page);
  await eventually(() => count('starts')).toBe(1);
  await stage.server.travel('2026-12-25T12:07:00Z');
  await press(page, await stage.server.solution('normal', 4));
  await see(page, 'Rank 1 of 1');
  expect(await timeOn(page, '.result')).toMatch(/^[67]:/);
  await click(page.locator('.sheet'), 'Try again');
  await play(page);
  await see(page, /Its ranked time is [67]:/);
  const time = await timeOn(page, '.result');
  expect(time).toMatch(/^0:/);
  await shareUnnamed(page);
  expect(await page.evaluate('shared')).toContain(`60 moves · Par: 60 · Time: ${time}`);
  await click(page, 'Statistics');
  await page.getByText('Your bests and history').click();
  expect(await rowsOf(page, '.statistics details tbody tr')).toEqual([
    ['Fewest moves', '–', '60', '–'],
    ['Shortest time', '–', expect.stringMatching(/^[67]:/), '–'],
    ['Dec 25 · Normal', '60', '100'],
    ['Dec 25 · Normal', expect.stringMatching(/^[67]:/)],
  ]);
  await screenshot(page, 'retry');
});

describe('a solve', () => {
  /** A player who has solved one day, missed the next, and has that one on the board. */
  async function inArchive() {
    const page = await stage.open('/play');
    await play(page);
    await stage.server.travel('2026-12-26T12:00:00Z');
    const moves = await stage.server.solution();
    await stage.server.travel('2026-12-27T12:00:00Z');
    await page.goto(`${stage.server.url}/archive?date=2026-12-26`);
    await start(page);
    return { page, moves };
  }

  test('in the archive outlasts a network cut, and is sent from another page', async () => {
    const { page, moves } = await inArchive();
    await page.route('**/finishes', (route) => route.abort());
    await press(page, moves);
    await see(page, 'Your solve is waiting');
    await screenshot(page, 'archive-waiting');
    await page.goto('about:blank');
    await page.unroute('**/finishes');
    await page.goto(`${stage.server.url}/play`);
    await see(page, '2 days in a row');
  });

  test('in the archive of a signed-out device is kept, and counts after signing in', async () => {
    const { page, moves } = await inArchive();
    const { recoveryCode } = await page.evaluate(() =>
      JSON.parse(localStorage[`slideboard:${origin}:player`]),
    );
    await stage.server.rows('delete from sessions');
    await stage.server.travel('2026-12-27T12:00:00Z');
    await press(page, moves);
    await see(page, 'Your solve is kept');
    await screenshot(page, 'archive-signed-out');
    const [popup] = await Promise.all([page.waitForEvent('popup'), click(page, 'Played before?')]);
    await popup.getByLabel('Recovery code').fill(recoveryCode);
    await click(popup, 'Sign in');
    await see(page, 'This day counts for your streak.');
  });

  test('in an edition’s archive keeps the reader’s streak there', async () => {
    const { token, solution } = await publisher(stage.server);
    const moves = await solution();
    await stage.server.travel('2026-12-26T12:00:00Z');
    const ada = await token('ada', 'Ada');
    const page = await stage.open(`/archive?edition=courier&date=2026-12-25#host-token=${ada}`);
    await start(page);
    await press(page, moves);
    await see(page, 'This day counts for your streak.');
    await screenshot(page, 'archive-edition');
    expect((await stage.server.client(ada).getToday({ edition: 'courier' })).player.streak).toBe(1);
  });

  test('that waits is named before signing out, and sent first', async () => {
    const page = await stage.open('/play');
    await start(page);
    await page.route('**/scores', (route) => route.abort());
    await press(page, await stage.server.solution());
    await see(page, 'Your solve is waiting');
    await page.goto(`${stage.server.url}/account`);
    await page.unroute('**/scores');
    await click(page, 'Sign out here');
    await see(page, 'A solve has not reached the server yet');
    await screenshot(page, 'sign-out-waiting');
    await click(page, 'Sign out here');
    await eventually(() => count('sessions')).toBe(0);
    expect(await count('scores')).toBe(1);
  });
});

describe('the clock', () => {
  /** A page whose device's clock can be set, while `performance.now()` runs on as it does on a real one. */
  async function visit(body?) {
    const page = await stage.tab();
    await page.addInitScript(() => {
      const read = Date.now;
      Date.now = () => read() + Number(window.name);
    });
    await page.goto(stage.hostPage(body));
    return page;
  }
  const setClock = (page, ms) => page.evaluate(`window.name = ${ms}`);
  const hide = (page, value) =>
    page.evaluate((isHidden) => {
      Object.defineProperty(document, 'hidden', { value: isHidden, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
  /** As a sleep looks to a page, and so does a clock that is put forward while it is hidden. */
  async function sleep(page, ms) {
    await hide(page, true);
    await setClock(page, ms);
    await hide(page, false);
  }

  test.each([-HOUR, HOUR])('of practice ignores a jump of %i ms, also after a reload', async (jump) => {
    const page = await visit(PRACTICE);
    await start(page);
    await eventually(() => timeOn(page)).not.toMatch(/^0:00/);
    await setClock(page, jump);
    await press(page, 'R');
    await page.reload();
    await page.locator('.board.live').focus();
    await press(page, 'R');
    expect(await timeOn(page, '.result')).toMatch(/^0:(?!00)/);
  });

  test('counts a sleep', async () => {
    const page = await visit(PRACTICE);
    await start(page);
    await sleep(page, HOUR);
    await eventually(() => timeOn(page)).toMatch(/^1:00:/);
  });

  test('of a contest is put right by the server, which alone says that time is up', async () => {
    const { token } = await publisher(stage.server, 'courier', { contest: true, timeLimitSeconds: 600 });
    const page = await visit(
      `<slideboard-daily edition="courier" host-token="${await token('ada', 'Ada')}"></slideboard-daily>`,
    );
    await start(page);
    await page.route('**/today*', (route) => route.abort());
    await setClock(page, HOUR);
    await see(page, 'The server cannot be reached');
    expect(await timeOn(page)).toMatch(/^(9|10):/);
    await sleep(page, 2 * HOUR);
    await eventually(() => timeOn(page)).toBe('0:00');
    expect(await page.getByText('Time is up').count()).toBe(0);

    await page.unroute('**/today*');
    await hide(page, false);
    await eventually(() => timeOn(page)).toMatch(/^9:/);
    await press(page, makeMoves(solve({ width: 3, height: 3, tiles: await tilesOn(page) }).value.moves));
    await see(page, 'Rank 1 of 1');
    expect(await page.getByText('Your own clock showed').count()).toBe(0);
  });
});

test('an edition’s rankings and archive are read with the host token, and mark the reader’s row', async () => {
  const { token, solution } = await publisher(stage.server);
  const ada = await token('ada', 'Ada', 86_400);
  await stage.server.client(ada).submitScore('courier-2026-12-25', { moves: await solution() });
  const page = await stage.tab();
  const sent = new Set();
  page.on('request', (request) => {
    if (request.method() === 'GET' && /\/api\/v1\/(rankings\/\w+|puzzles)\?/.test(request.url()))
      sent.add(request.headers().authorization);
  });
  const isMarked = () => eventually(() => rowsOf(page)).toEqual([['1', 'Ada You', expect.any(String)]]);
  await page.goto(
    stage.hostPage(`<slideboard-ranking edition="courier" host-token="${ada}"></slideboard-ranking>`),
  );
  await isMarked();
  await page.goto(`${stage.server.url}/rankings?edition=courier#host-token=${ada}`);
  await isMarked();
  await page.reload();
  await isMarked();
  await stage.server.travel('2026-12-26T06:00:00Z');
  await page.goto(`${stage.server.url}/archive?edition=courier#host-token=${ada}`);
  await page.getByText(/Ada.* led with/).click();
  await isMarked();
  expect(page.url()).not.toContain('host-token');
  expect([...sent]).toEqual([`Bearer ${ada}`]);
});

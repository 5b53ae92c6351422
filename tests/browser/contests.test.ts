import { readFileSync } from 'node:fs';
import { sign } from 'hono/jwt';
import { expect, test } from 'vitest';
import { lostListOf } from '../../scripts/backup/draws.ts';
import { makeMoves } from '../../shared/engine/notation.ts';
import { solve } from '../../shared/solver/index.ts';
import { publisher } from '../support/publisher.ts';
import { audit } from './audit.ts';
import { openConsole } from './console.ts';
import {
  button,
  click,
  eventually,
  expectOnFirstScreen,
  moveCount,
  press,
  rowsOf,
  SMALL_PHONE,
  screenshot,
  see,
  start,
  tilesOn,
  useStage,
} from './stage.ts';

const stage = useStage();
const TOMORROW = '2026-12-26T12:00:00Z';
const LISTENER = `<script>asked = []; addEventListener('slideboard-token', ({ detail }) => asked.push(detail.reason))</script>`;

const contest = (settings = {}) => publisher(stage.server, 'courier', { contest: true, ...settings });
const visit = (token = '') =>
  stage.visit(
    `${LISTENER}<slideboard-daily edition="courier" host-token="${token}"></slideboard-daily>`,
    SMALL_PHONE,
  );
const solutionOf = (tiles) => makeMoves(solve({ width: 3, height: 3, tiles }).value.moves);
/** The same solution, two moves longer. */
const padded = (moves) => moves[0] + { U: 'D', D: 'U', L: 'R', R: 'L' }[moves[0]] + moves;
const timeLeft = (page) => page.locator('.meter dd').nth(1).textContent();
const returnTo = (page) => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));

async function resume(page) {
  await click(page, 'Continue');
  await page.locator('.board.live:focus').waitFor();
}

async function check(page, name) {
  await expectOnFirstScreen(page, name);
  await screenshot(page, `contest-${name}`);
}

async function call(token, method, path, body?) {
  const reply = await fetch(`${stage.server.url}/api/v1${path}`, {
    method,
    headers: { Authorization: `Bearer ${token}` },
    body: JSON.stringify(body),
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

test('a reader has one try on one clock, over a reload and on two devices, and later learns of the draw', async () => {
  const { token } = await contest();
  const visitor = await visit();
  await see(visitor, 'To take part, sign in on the publisher’s site.');
  expect(await button(visitor, 'Start').count()).toBe(0);
  expect(await visitor.getByText('You play unranked').count()).toBe(0);
  expect(await visitor.evaluate('asked')).toEqual(['missing']);
  await visitor.goto(`${stage.server.url}/archive?edition=courier&date=2026-12-25`);
  await see(visitor, 'This contest is still open.');

  const page = await visit(await token('ada', 'Ada'));
  await audit(page, 'You have 30 minutes from the start');
  await check(page, 'rules');
  expect(await page.locator('.board button').count()).toBe(0);
  await start(page);
  const moves = solutionOf(await tilesOn(page));
  for (const name of ['Help me finish', 'Give up']) expect(await button(page, name).count()).toBe(0);
  await press(page, moves[0]);
  await click(page, 'Undo');
  await check(page, 'playing');

  await stage.server.travel('2026-12-25T12:10:30Z');
  await page.reload();
  await eventually(() => timeLeft(page)).toMatch(/^19:/);
  expect(await moveCount(page)).toBe(2);
  const second = await visit(await token('ada', 'Ada'));
  await see(second, 'You have already started');
  await check(second, 'continue');
  await resume(second);
  expect(await timeLeft(second)).toMatch(/^19:/);

  await page.locator('.board.live').focus();
  await press(page, moves);
  await see(page, 'Rank 1 of 1');
  await see(page, 'You are in the draw.');
  expect(await button(page, 'Try again').count()).toBe(0);
  await check(page, 'solved');
  await click(page, 'Rankings');
  await eventually(() => rowsOf(page)).toEqual([
    ['1', 'Ada You', expect.stringMatching(new RegExp(`^${moves.length + 2} 10:`))],
  ]);
  await click(page, /Watch the solve/);
  await page.locator('[part=scrubber]').waitFor();

  await press(second, moves);
  await see(second, 'only that one counts');
  expect(await second.locator('.result dd').first().textContent()).toBe(String(moves.length + 2));
  expect(await second.getByText('A moderator has hidden').count()).toBe(0);

  await stage.server.travel(TOMORROW);
  const later = await visit(await token('ada', 'Ada'));
  await see(later, 'You won the draw of December 25!');
  await screenshot(later, 'contest-won');
});

test('a winner who has played on is told days later on another device, with the date, until they close it', async () => {
  const { token } = await contest({ look: { wording: { drawWon: 'You won! Write to us.' } } });
  async function enter(sub) {
    const reader = await token(sub, sub);
    const [{ id }] = (await call(reader, 'GET', '/today?edition=courier')).puzzles;
    const { tiles } = await call(reader, 'POST', `/puzzles/${id}/start`);
    await call(reader, 'POST', `/puzzles/${id}/scores`, { moves: solutionOf(tiles) });
  }
  await enter('Ada');
  await stage.server.travel('2026-12-28T12:00:00Z');
  await enter('Ada');
  const page = await visit(await token('Ada', 'Ada'));
  await see(page, 'Rank 1 of 1');
  await see(page, /The draw of December 25\s*You won! Write to us\./);
  await check(page, 'won-earlier');
  await click(page, 'Close');
  await page.getByText('You won!').waitFor({ state: 'detached' });
  await page.reload();
  await see(page, 'Rank 1 of 1');
  expect(await page.getByText('You won!').count()).toBe(0);
});

test('a lost start claims nothing false, and a solve that waits past the deadline keeps only the streak', async () => {
  const { token, ranked } = await contest({ timeLimitSeconds: 600 });
  const page = await visit(await token('ada', 'Ada'));
  await page.clock.install();
  await page.route('**/start', (route) => route.abort());
  await click(page, 'Start');
  await see(page, 'The tiles did not arrive.');
  await check(page, 'failed');
  expect(await page.locator('.board button').count()).toBe(0);
  await page.route('**/start', (route) => route.fetch().then(() => route.abort()));
  await click(page, 'Start');
  await resume(page);
  await page.clock.fastForward('05:00');
  await eventually(() => page.locator('.unseen[aria-live]').textContent()).toMatch(
    /^Time left: [45] minutes/,
  );

  await page.route('**/scores', (route) => route.abort());
  await press(page, solutionOf(await tilesOn(page)));
  await see(page, 'it must reach the server in the time left');
  await screenshot(page, 'contest-waiting');
  await stage.server.travel('2026-12-25T12:11:00Z');
  await returnTo(page);
  await see(page, 'it can count only for your streak');
  await page.unroute('**/scores');
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await see(page, 'Your time was up before the solve reached the server.');
  await see(page, 'Not ranked, but it keeps your streak.');
  expect(await ranked()).toEqual([]);
});

test('a game outlasts midnight and its token, and says when its time is up', async () => {
  await stage.server.travel('2026-12-25T23:55:00Z');
  const { token } = await contest();
  const page = await visit(await token('ada', 'Ada', 600));
  await start(page);
  const moves = solutionOf(await tilesOn(page));

  await stage.server.travel('2026-12-26T00:04:57Z');
  await page.reload();
  // With no request of the player's, the host is asked for a new token.
  await eventually(() => page.evaluate('asked')).toEqual(['expired']);
  await page
    .locator('slideboard-daily')
    .evaluate((tag, text) => tag.setAttribute('host-token', text), await token('ada', 'Ada'));
  await eventually(() => timeLeft(page)).toMatch(/^(19|20):/);
  await eventually(() => page.locator('.notice').count()).toBe(0);

  const [{ deadline }] = await page.evaluate(() =>
    Object.keys(localStorage)
      .filter((key) => key.endsWith(':contest'))
      .map((key) => JSON.parse(localStorage[key])),
  );
  await stage.server.travel(new Date(Date.parse(deadline) - 2000).toISOString());
  await returnTo(page);
  await see(page, 'Time is up, so you will not be ranked');
  await see(page, 'A new puzzle is out.');
  await screenshot(page, 'contest-time-up');
  await page.locator('.board.live').focus();
  await press(page, moves);
  await see(page, 'Not ranked, but it keeps your streak.');
});

test('after midnight a second device continues yesterday’s clock, and only then offers the new day', async () => {
  await stage.server.travel('2026-12-25T23:55:00Z');
  const { token } = await contest();
  const first = await visit(await token('ada', 'Ada'));
  await start(first);
  const tiles = await tilesOn(first);

  await stage.server.travel('2026-12-26T00:05:30Z');
  const second = await visit(await token('ada', 'Ada'));
  await see(second, 'Yesterday’s contest');
  await check(second, 'yesterday');
  await resume(second);
  await second.reload();
  await eventually(() => timeLeft(second)).toMatch(/^19:/);
  expect(await tilesOn(second)).toEqual(tiles);
  await second.locator('.board.live').focus();
  await press(second, solutionOf(tiles));
  await see(second, 'Rank 1 of 1');
  await see(second, 'A new puzzle is out.');
  await screenshot(second, 'contest-yesterday-solved');

  await second.reload();
  await see(second, 'Today’s contest');
  expect(await button(second, 'Start').count()).toBe(1);
});

test('a clock from yesterday gives way to the new day when it runs out, and a banned reader gets no Start', async () => {
  await stage.server.travel('2026-12-25T23:55:00Z');
  const { token, editorKey } = await contest();
  const ada = await token('ada', 'Ada');
  const [{ id }] = (await call(ada, 'GET', '/today?edition=courier')).puzzles;
  const { deadline } = await call(ada, 'POST', `/puzzles/${id}/start`);

  await stage.server.travel(new Date(Date.parse(deadline) - 60_000).toISOString());
  const page = await visit(ada);
  await see(page, 'Yesterday’s contest');
  await stage.server.travel(new Date(Date.parse(deadline) - 2000).toISOString());
  await returnTo(page);
  await see(page, 'Today’s contest');

  const { player } = await call(ada, 'GET', '/today?edition=courier');
  await call(editorKey, 'PATCH', `/editions/courier/players/${player.id}`, { banned: true });
  await returnTo(page);
  await see(page, 'This player is banned.');
  expect(await button(page, 'Start').count()).toBe(0);
  await check(page, 'banned');
});

test('an editor turns contests on, and reads and exports the standings and the draw', async () => {
  const { editorKey, signingSecret } = await publisher(stage.server, 'courier', { players: 'anyone' });
  const page = await openConsole(stage, editorKey);
  await click(page, 'Contest');
  await see(page, 'You can turn contests on under Settings.');
  await click(page, 'Settings');
  await page.getByLabel('Make each day a contest').check();
  await click(page, 'Save the settings');
  await see(page, 'Change who is ranked, or turn the contest off.');
  await page.getByLabel('Who is ranked').selectOption('vouched');
  await page.getByLabel('Time limit').fill('soon');
  await click(page, 'Save the settings');
  await see(page, 'The time limit must be a number of minutes');
  await page.getByLabel('Time limit').fill(' 7,5 min');
  await click(page, 'Save the settings');
  await see(page, 'Saved the settings.');
  await screenshot(page, 'contest-settings');

  const refs = { Ada: '=1+1', Bo: 'B "2", <b>', Cy: undefined };
  let puzzleId = '';
  for (const [name, ref] of Object.entries(refs)) {
    const exp = Math.floor(stage.server.now() / 1000) + 3600;
    const token = await sign({ iss: 'courier', sub: name, name, ref, exp }, signingSecret);
    const [puzzle] = (await call(token, 'GET', '/today?edition=courier')).puzzles;
    expect(puzzle.contest.timeLimitSeconds).toBe(450);
    puzzleId = puzzle.id;
    const moves = solutionOf((await call(token, 'POST', `/puzzles/${puzzleId}/start`)).tiles);
    const sent = { Ada: moves, Bo: padded(moves), Cy: padded(padded(moves)) }[name];
    await call(token, 'POST', `/puzzles/${puzzleId}/scores`, { moves: sent });
  }
  await click(page, 'Contest');
  await see(page, 'Standings so far');
  await see(page, 'The draw is held when the contest closes: 26 December 2026 at 01:00 UTC.');

  await stage.server.travel(TOMORROW);
  const { order, secret } = await call(editorKey, 'GET', '/editions/courier/days/2026-12-25/draw');
  await call(editorKey, 'PATCH', `/editions/courier/players/${order[0].player.id}`, { banned: true });
  await click(page, 'Refresh');
  await see(page, `${order[1].player.name} wins the draw among 3 entrants.`);
  for (const text of ['Disqualified', secret, `slideboard draw ${puzzleId} --api ${stage.server.url}`])
    await see(page, text);
  expect(await page.locator('#draw li').first().textContent()).toContain(order[0].player.name);
  await audit(page, 'Final standings');
  await screenshot(page, 'contest-studio');

  const save = async (name) => {
    const [file] = await Promise.all([page.waitForEvent('download'), click(page, name)]);
    return readFileSync(await file.path(), 'utf8')
      .trimEnd()
      .split('\r\n');
  };
  const draw = await save('Download the draw as CSV');
  expect(draw.slice(1).map((line) => /,(true|false),(true|false),/.exec(line).slice(1).join())).toEqual([
    'true,false',
    'false,true',
    'false,false',
  ]);
  await call(editorKey, 'PATCH', `/editions/courier/players/${order[0].player.id}`, { banned: false });
  // Pages of two, so that the file takes more than one.
  await page.route('**/standings?*', (route) =>
    route.continue({ url: route.request().url().replace('limit=100', 'limit=2') }),
  );
  expect(await save('Download the standings as CSV')).toEqual([
    '\ufeffrank,player_id,name,ref,moves,time_ms',
    expect.stringMatching(/^1,"[^"]+","Ada","'=1\+1",\d+,\d*$/),
    expect.stringMatching(/^2,"[^"]+","Bo","B ""2"", <b>",\d+,\d*$/),
    expect.stringMatching(/^3,"[^"]+","Cy",,\d+,\d*$/),
  ]);

  // As a restore from before the closing leaves it.
  await stage.server.rows('delete from closed_contests');
  await stage.server.rows(lostListOf(puzzleId));
  await click(page, 'Refresh');
  await see(page, 'The draw is not held again. A winner who was announced stands.');
  expect(await page.locator('#draw').textContent()).not.toMatch(/Nobody was ranked|check the draw/);
  await screenshot(page, 'contest-lost');
});

test('the studio names the first day of a change, which one look at today’s puzzle puts off', async () => {
  const { editorKey } = await publisher(stage.server);
  const page = await openConsole(stage, editorKey, { viewport: SMALL_PHONE.viewport });
  const late = '26 December 2026, as someone has already opened today’s puzzle.';
  await click(page, /^25 December 2026/);
  await see(page, 'Today’s board can change only until someone opens the puzzle');
  await click(page, 'Settings');
  await page.getByLabel('Columns').selectOption('4');
  await click(page, 'Save the settings');
  await see(page, 'applies from today, 25 December 2026.');

  expect(await stage.server.client().getDailyPuzzle({ edition: 'courier' })).toMatchObject({ width: 4 });
  await page.getByLabel('Make each day a contest').check();
  await click(page, 'Save the settings');
  await see(page, `Saved the settings. A change to the board or the contest applies from ${late}`);
  await screenshot(page, 'late-settings');
  await click(page, 'Contest');
  await see(page, `Each day is a contest from ${late}`);
  await screenshot(page, 'late-contest');
  await click(page, 'Calendar');
  await see(page, 'The first day whose board can change is 26 December 2026.');
  await screenshot(page, 'late-day');
});

test('a contest’s card has the editor’s greeting, and the prize after the rule about the draw', async () => {
  const { editorKey, token } = await contest();
  const studio = await openConsole(stage, editorKey);
  await click(studio, 'Settings');
  await studio.getByLabel('Greeting before the game').fill('Win a book!');
  await studio.getByLabel('The prize').fill('The prize is a signed atlas and a year of The Courier.');
  await click(studio, 'Save the settings');
  await see(studio, /^Saved the settings\.$/);
  const page = await visit(await token('ada', 'Ada'));
  await page.getByRole('heading', { name: 'Win a book!' }).waitFor();
  await see(page, 'Everyone who is ranked also enters a draw. The prize is a signed atlas');
  await check(page, 'prize');
});

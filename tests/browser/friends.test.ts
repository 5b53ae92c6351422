// A shared result is a challenge, and makes friends.
import { expect, test } from 'vitest';
import { publisher } from '../support/publisher.ts';
import { audit } from './audit.ts';
import { misfitsOn } from './overflows.ts';
import {
  button,
  click,
  eventually,
  moveCount,
  openMenu,
  press,
  rowsOf,
  SMALL_PHONE,
  screenshot,
  see,
  start,
  tapMoves,
  useStage,
} from './stage.ts';
import { deviceOf } from './team-table.ts';

const stage = useStage();
const names = async (page) => (await rowsOf(page)).map(([, name]) => name);
const padded = (moves) => moves[0] + { U: 'D', D: 'U', L: 'R', R: 'L' }[moves[0]] + moves;

async function phone(address) {
  const page = await stage.tab(SMALL_PHONE);
  await page.addInitScript('navigator.share = async ({ text }) => { window.shared = text; }');
  await page.goto(address);
  return page;
}

async function play(page, moves) {
  await button(page, 'Start').tap();
  await page.locator('.board.live:focus').waitFor();
  await page.evaluate("clicks = 0; addEventListener('click', () => clicks++, true)");
  await tapMoves(page, moves);
  await see(page, /Rank \d/);
  // The last tap must not press a button of the result.
  expect(await page.evaluate('clicks')).toBe(0);
}

async function sharedBy(page) {
  await eventually(() => page.evaluate(() => window.shared)).toBeTruthy();
  return (await page.evaluate(() => window.shared)).split('\n');
}

/** Mum's result on Easy, and a host's page that her link leads to. */
async function mumsLink() {
  const mum = await stage.server.solver('Mum', 4, { difficulty: 'easy' });
  const [{ challenge }] = (await mum.client.getToday()).player.results;
  return { mum, challenge, link: `${stage.hostPage()}?slideboard=${challenge}` };
}

test.each(['our page', 'a host’s page', 'an edition'])(
  'on %s, a stranger follows a link, wins and is a friend in two taps, and the first player sees it',
  async (where) => {
    const courier = where === 'an edition' && (await publisher(stage.server));
    const pageOf = async (name) =>
      stage.hostPage(
        `<slideboard-daily edition="courier" host-token="${await courier.token(name, name)}"></slideboard-daily>`,
      );
    const home = courier ? await pageOf('Mum') : where === 'our page' ? stage.server.url : stage.hostPage();
    const moves = await (courier ? courier.solution() : stage.server.solution('easy'));
    const mum = await phone(home);
    if (!courier) await button(mum, 'Easy').tap();
    await play(mum, padded(moves));
    await button(mum, 'Share').tap();
    if (!courier) {
      await mum.getByLabel('What should your friends call you?').fill('Mum');
      await mum.keyboard.press('Enter');
    }
    const link = (await sharedBy(mum)).at(-1);

    // A real host serves each reader the same address with their own token.
    const page = await phone(courier ? link.replace(home, await pageOf('Kim')) : link);
    await see(page, new RegExp(`Beat .Mum.’s ${moves.length + 2}`));
    await play(page, moves);
    await see(page, /You beat .Mum/);
    expect((await rowsOf(page, '.duel tbody tr')).map((row) => [row[0], Number(row.at(-1))])).toEqual([
      ['You', moves.length],
      ['Mum', moves.length + 2],
    ]);
    await see(page, 'Friends see each other’s results.');
    if (courier) await audit(page, 'Add friend');
    else await screenshot(page, `duel-${where}`, [360]);
    await button(page, 'Add friend').tap();
    await see(page, /You and .Mum. are friends/);
    await button(page, 'Reply').tap();
    if (!courier) await button(page, 'Skip').tap();
    const reply = await sharedBy(page);
    expect(reply).toContain(`Your ${moves.length + 2}, my ${moves.length}`);
    expect(new URL(reply.at(-1)).search).not.toBe(new URL(link).search);

    const name = await page.locator('slideboard-daily').evaluate(({ player }) => player.name);
    await stage.server.solver('Stranger', 0, { difficulty: 'easy' });
    await mum.reload();
    await see(mum, new RegExp(`Solved today: .${name}. \\(${moves.length}\\)`));
    await button(mum, 'Rankings').tap();
    await eventually(() => names(mum)).toEqual([name, 'Mum You']);
  },
);

test('during play, a line says who is ahead at each stage', async () => {
  const { mum, link } = await mumsLink();
  const [{ splits }] = (await mum.client.getToday()).player.results;
  const moves = await stage.server.solution('easy');
  const page = await phone(link);
  await button(page, 'Played before?').and(page.locator('.card *')).waitFor();
  await start(page);
  await see(page, new RegExp(`Row 1: .Mum. took ${splits[0]}`));
  await press(page, moves.slice(0, splits[0] - 4));
  await see(page, /Row \d: 4 ahead of .Mum/);
  const undos = Array(20).fill('z');
  await Promise.all(undos.map((key) => page.keyboard.press(key)));
  await see(page, /Row 1: \d+ behind .Mum/);
});

test('a late link is played unranked, both solves can be watched, and today is one tap away', async () => {
  const { link } = await mumsLink();
  const moves = await stage.server.solution('easy');
  await stage.server.travel('2026-12-28T12:00:00Z');
  const page = await phone(link);
  await see(page, 'so you play it unranked');
  await start(page);
  await press(page, moves);
  await see(page, /You beat .Mum/);
  await screenshot(page, 'late-duel');
  await click(page, 'Reply');
  const reply = await sharedBy(page);
  expect(reply.slice(0, 2)).toEqual(['Slideboard 2026-12-25 · Easy · Solved, not ranked', 'Your 34, my 30']);
  expect(reply.at(-1)).toBe(link.split('?')[0]);
  await click(page, 'Watch both solves');
  await page.getByRole('slider').press('End');
  await eventually(() => page.locator('.pair figcaption').allTextContents()).toEqual(['You 30', 'Mum 34']);
  await click(page, 'Today’s puzzle');
  await see(page, 'Monday, December 28');
  expect(await stage.server.rows('select move_count from scores')).toEqual([{ move_count: 34 }]);
});

test('a newcomer keeps the game of each late link, over any number of reloads', async () => {
  const { link } = await mumsLink();
  const dad = await stage.server.solver('Dad');
  const [{ challenge }] = (await dad.client.getToday()).player.results;
  const [easy, normal] = [await stage.server.solution('easy'), await stage.server.solution()];
  await stage.server.travel('2026-12-28T12:00:00Z');
  const page = await phone(link);
  await start(page);
  await press(page, easy.slice(0, 3));
  await page.reload();
  await page.locator('.board.live').focus();
  await press(page, easy.slice(3, 7));
  await page.goto(`${link.split('?')[0]}?slideboard=${challenge}`);
  await start(page);
  await press(page, normal.slice(0, 2));
  await page.goto(link);
  await eventually(() => moveCount(page)).toBe(7);
});

test('a day later, a ranked solve replies with its own link, a friend is still one, and today’s game goes on', async () => {
  const { link } = await mumsLink();
  const page = await phone(link);
  await play(page, await stage.server.solution('easy'));
  await click(page, 'Add friend');
  await see(page, /You and .Mum. are friends/);
  await stage.server.travel('2026-12-26T12:00:00Z');
  await page.reload();
  await see(page, 'Earlier puzzle');
  await see(page, /You and .Mum. are friends/);
  expect(await button(page, 'Add friend').count()).toBe(0);
  await click(page, 'Reply');
  await click(page, 'Skip');
  const reply = await sharedBy(page);
  expect(reply).toContain('First solve');
  const code = new URL(reply.at(-1)).searchParams.get('slideboard');
  expect((await stage.server.client().getChallenge(code)).result.moveCount).toBe(30);

  await click(page, 'Today’s puzzle');
  await click(page, 'Hard');
  await start(page);
  await press(page, (await stage.server.solution('hard')).slice(0, 4));
  await page.reload();
  await see(page, 'Saturday, December 26');
  expect([await moveCount(page), await page.getByText('Earlier puzzle').count()]).toEqual([4, 0]);
});

test('a friendship that the other has ended is no longer claimed on a return to the tab', async () => {
  const { mum, link } = await mumsLink();
  const page = await phone(link);
  await play(page, await stage.server.solution('easy'));
  await click(page, 'Add friend');
  await see(page, /You and .Mum. are friends/);
  await mum.client.removeFriend((await mum.client.getFriends()).friends[0].id);
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await button(page, 'Add friend').waitFor();
});

test('a challenge that the network lost comes with the network', async () => {
  const { link } = await mumsLink();
  const page = await stage.tab();
  await page.route('**/challenges/*', (route) => route.abort());
  await page.goto(link);
  await see(page, 'Your game is ready');
  await page.unroute('**/challenges/*');
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await see(page, /Beat .Mum.’s 34/);
});

test('a challenge that comes late takes no game off the screen', async () => {
  const { link } = await mumsLink();
  const page = await stage.tab();
  await page.goto(link.split('?')[0]);
  await start(page);
  await press(page, (await stage.server.solution()).slice(0, 8));
  await page.route('**/challenges/*', (route) => route.abort());
  await page.goto(link);
  await eventually(() => moveCount(page)).toBe(8);
  await page.unroute('**/challenges/*');
  const answer = page.waitForResponse('**/challenges/*');
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await (await answer).finished();
  await page.locator('.board.live').focus();
  await press(page, (await stage.server.solution()).slice(8));
  await see(page, 'Rank 1 of 1');
  await click(page, 'Easy');
  await see(page, /Beat .Mum.’s 34/);
});

test('a reader sees their challenger’s real name once their token is renewed, and can leave the page’s league', async () => {
  const courier = await publisher(stage.server);
  const { id: league } = await stage.server.client(courier.editorKey).createLeague('Desk');
  const mum = stage.server.client(await courier.token('1', 'Mum'));
  const moves = await courier.solution();
  const { challenge } = await mum.submitScore((await mum.getDailyPuzzle({ edition: 'courier' })).id, {
    moves,
  });
  const old = await courier.token('2', 'Kim', -60);
  const home = stage.hostPage(
    `<slideboard-daily edition="courier" league="${league}" host-token="${old}"></slideboard-daily>`,
  );
  const page = await stage.tab(SMALL_PHONE);
  const asked = page.waitForResponse(
    (reply) => reply.url().includes('/challenges/') && reply.status() === 200,
  );
  await page.goto(`${home}?slideboard=${challenge}`);
  await asked;
  const renewed = await courier.token('2', 'Kim');
  await page
    .locator('slideboard-daily')
    .evaluate((tag, token) => tag.setAttribute('host-token', token), renewed);
  await see(page, /Beat .Mum/);
  await play(page, moves);
  await openMenu(page, 'Leagues');
  await click(page, 'Leave: Desk');
  await click(page, 'Leave');
  await see(page, /You have left .Desk/);
  expect(await stage.server.rows('select 1 from league_members')).toEqual([]);
});

test('a long name gives way to the number in the line about the pace', async () => {
  const rival = await stage.server.solver('Maximiliane Wohlgemuth-M', 4, { difficulty: 'easy' });
  const [{ challenge }] = (await rival.client.getToday()).player.results;
  const page = await phone(
    `${stage.hostPage('<slideboard-daily lang="de"></slideboard-daily>')}?slideboard=${challenge}`,
  );
  await page.locator('.card .primary').tap();
  await see(page, /brauchte \d+/);
  expect(await page.locator('.pace').evaluate((line) => line.scrollWidth - line.clientWidth)).toBe(0);
  await screenshot(page, 'pace-long-name');
});

test('Add friend says so if the link has been voided meanwhile', async () => {
  const { mum, link } = await mumsLink();
  const page = await phone(link);
  await play(page, await stage.server.solution('easy'));
  await mum.client.voidChallenges();
  await click(page, 'Add friend');
  await see(page, 'This link no longer works.');
  await screenshot(page, 'duel-void');
});

test("a late link in an edition has that day's picture and caption, and the coach", async () => {
  const courier = await publisher(stage.server, 'courier', { players: 'anyone' });
  const editor = stage.server.client(courier.editorKey);
  const { id } = await courier.upload('card.png');
  await courier.plan('2026-12-26', { picture: { id, alt: 'Boats', caption: 'The harbour' } });
  await stage.server.travel('2026-12-26T12:00:00Z');
  const moves = await courier.solution();
  const puzzle = await editor.getDailyPuzzle({ edition: 'courier' });
  const mum = stage.server.client(await courier.token('7', 'Mum'));
  const { challenge } = await mum.submitScore(puzzle.id, { moves: padded(moves) });
  await stage.server.travel('2026-12-28T12:00:00Z');
  const page = await phone(`${stage.server.url}/play?edition=courier&slideboard=${challenge}`);
  await see(page, 'so you play it unranked');
  await start(page);
  await page.locator('.tray.picture').waitFor();
  await click(page, 'Help me finish');
  await page.locator('.guide').waitFor();
  await screenshot(page, 'late-coach');
  await press(page, moves);
  await see(page, 'The harbour');
  await screenshot(page, 'late-picture');
  await click(page, 'Today’s puzzle');
  await page.locator('.tray:not(.picture)').waitFor();
});

test('an iframe under /resize.js takes the challenge of its page, and its reply leads back there', async () => {
  const { challenge } = await mumsLink();
  const { url } = stage.server;
  const home = stage.host(`<!doctype html><title>Host</title><script src="${url}/resize.js" async></script>
    <iframe title="Game" src="${url}/embed" width="100%" allow="web-share"></iframe>`);
  const page = await phone(`${home}?slideboard=${challenge}`);
  const frame = page.frameLocator('iframe');
  await see(frame, /Beat .Mum.’s 34/);
  await start(frame);
  await press(page, await stage.server.solution('easy'));
  await see(frame, /Rank \d/);
  await click(frame, 'Reply');
  await click(frame, 'Skip');
  const reply = new URL((await sharedBy(page.frames()[1])).at(-1));
  expect(reply.origin + reply.pathname).toBe(home);
  const { result } = await stage.server.client().getChallenge(reply.searchParams.get('slideboard'));
  expect(result.moveCount).toBe(30);
});

test('a friend can be removed, and a link that is one’s own, voided or mangled names nobody', async () => {
  const { mum } = await mumsLink();
  const page = await phone(stage.hostPage());
  await play(page, await stage.server.solution());
  await click(page, 'Share');
  await click(page, 'Skip');
  const link = (await sharedBy(page)).at(-1);
  await mum.client.addFriend(new URL(link).searchParams.get('slideboard'));
  await page.goto(link);
  await see(page, 'Right on par');
  expect(await page.locator('.duel').count()).toBe(0);

  await openMenu(page, 'Friends');
  await click(page, /^Remove: /);
  await click(page, 'Remove');
  await see(page, 'is no longer your friend');
  expect(await mum.client.getFriends()).toEqual({ friends: [] });
  await click(page, 'Void my links');
  await click(page, 'Void my links');
  await see(page, 'Your old links are void.');
  for (const address of [link, `${link.slice(0, -9)}%20%`])
    await see(await phone(address), 'Your game is ready');
});

test("a league's creator joins it in one tap, and finds it in the rankings of any page", async () => {
  const page = await stage.visit();
  await start(page);
  await eventually(() => stage.server.rows('select 1 from starts')).toHaveLength(1);
  await openMenu(page, 'Leagues');
  await page.getByLabel('Name of a new league').fill('Office');
  await click(page, 'Create');
  await click(page, 'Join it yourself');
  await button(page, 'Leave: Office').waitFor();
  await stage.server.solver('Stranger');
  await page.reload();
  await page.locator('.board.live').focus();
  await press(page, await stage.server.solution());
  await click(page, 'Rank 1 of 2');
  await click(page, 'Office');
  await eventually(() => names(page)).toEqual([expect.stringMatching(/You$/)]);
});

test('a long list of friends scrolls in the frame, and Enter pressed again removes no second friend', async () => {
  const ada = await stage.server.solver('Ada');
  const [{ challenge }] = (await ada.client.getToday()).player.results;
  for (let n = 1; n <= 14; n++) await (await stage.server.solver(`Friend ${n}`)).client.addFriend(challenge);
  const page = await deviceOf(stage, ada, stage.hostPage());
  await openMenu(page, 'Friends');
  await click(page, 'Remove: Friend 3');
  await screenshot(page, 'friends-removing');
  await button(page, 'Remove').focus();
  await page.keyboard.press('Enter');
  await eventually(() => button(page, /^Remove: /).count()).toBe(13);
  await see(page, /Friend 3. is no longer your friend/);
  for (let n = 0; n < 2; n++) await page.keyboard.press('Enter');
  await screenshot(page, 'friends-removed');
  expect([(await ada.client.getFriends()).friends.length, await misfitsOn(page)]).toEqual([13, []]);
});

test("a league's link offers to join with today's solve, and any member can invite", async () => {
  const { id } = await (await stage.server.solver('Anna')).client.createLeague('Kitchen');
  const page = await phone(stage.server.url);
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await play(page, await stage.server.solution('normal', 2));
  await page.goto(`${stage.server.url}/play?league=${id}`);
  await button(page, 'Join this league with your solve').waitFor();
  expect(await misfitsOn(page)).toEqual([]);
  await screenshot(page, 'join-offer');
  await click(page, 'Join this league with your solve');
  await see(page, 'Rank 1 of 1');
  await openMenu(page, 'Leagues');
  await click(page, 'Invite');
  await see(page, 'Copied.');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(page.url());
  await page.goto(`${stage.server.url}/account`);
  await button(page, 'Void my links').waitFor();
  await screenshot(page, 'account-friends');
});

test('a result that is shared before the server has it says that its link is no challenge', async () => {
  const page = await phone(stage.hostPage());
  await page.route('**/scores', (route) => route.abort());
  await start(page);
  await press(page, await stage.server.solution());
  await see(page, 'Not sent yet');
  await click(page, 'Share');
  await see(page, 'Its link is no challenge yet');
  expect((await sharedBy(page)).at(-1)).toBe(page.url());
});

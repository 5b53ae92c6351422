// The daily element has one height, and everything fits into it.
import { expect, test } from 'vitest';
import { makeMoves } from '../../shared/engine/notation.ts';
import { solve } from '../../shared/solver/index.ts';
import { ENGLISH, inThisRun, LANGUAGES } from '../support/languages.ts';
import { publisher } from '../support/publisher.ts';
import { misfitsOn } from './overflows.ts';
import { click, PICTURE, press, screenshot, see, tilesOn, useStage } from './stage.ts';

const stage = useStage();

test.each(inThisRun(['en', ...Object.keys(LANGUAGES)]))(
  'in %s, every state fits the one height',
  async (code) => {
    const { server } = stage;
    const words = LANGUAGES[code] ?? ENGLISH;
    const page = await stage.tab();
    // Routing turns off the HTTP cache, which goes by the real clock.
    await page.route('**/api/**', (route) => route.continue());
    const open = (attributes, query = '') =>
      page.goto(
        stage.hostPage(
          `<style>body { margin: 0 }</style><slideboard-daily lang="${code}" ${attributes}></slideboard-daily>`,
        ) + query,
      );
    const tap = (key, scope = page) => click(scope, words[key]);
    async function check(name, selector) {
      await page.locator(selector).first().waitFor();
      expect.soft(await misfitsOn(page), name).toEqual([]);
      await screenshot(page, `frame-${code}-${name}`, [320, 420]);
    }
    async function start() {
      await tap('start');
      await page.locator('.board.live:focus').waitFor();
    }

    const { id: league } = await (await server.solver('Owner')).client.createLeague('The third floor');
    for (let n = 1; n <= 11; n++) await server.solver(undefined, 4 * n, { league });
    await open(`league="${league}"`);
    await check('opening', '.card .primary');
    await tap('howToPlay');
    await check('lesson', '.verdict');
    await click(page, `${words.lesson} 3`);
    await check('lesson-guided', '.guide');
    await tap('goBack');
    await start();
    await check('playing', '.live');
    await press(page, await server.solution('normal', 42));
    await check('result', '.ranks button');
    await tap('share');
    await check('naming', '.naming');
    await tap('rankings');
    await check('rankings', 'tr.me');
    await page.locator('tr.me button').click();
    await check('replay', '.scrubber');
    await tap('account');
    await check('menu', '.menu');
    for (const [key, selector] of [
      ['statistics', '.chart'],
      ['friends', '.voiding'],
      ['leagues', '.spread'],
      ['keepStreak', '.recovery'],
      ['playedBefore', '.sign-in'],
      ['yourData', '.deleting'],
    ]) {
      await tap(key);
      await check(key, selector);
      await tap('goBack');
    }
    await tap('goBack');
    await tap('tryAgain');
    await check('retry', '[part=share]');
    await start();
    await tap('helpMe');
    await check('coach', '.guide');
    await page.route('**/finishes', (route) => route.abort(), { times: 1 });
    await press(page, await server.solution('normal', 50));
    await check('waiting', '.notice');
    await tap('sendNow');
    await page.locator('.notice').waitFor({ state: 'detached' });

    await server.travel('2026-12-26T12:00:00Z');
    await page.reload();
    await check('greeting', '.week');
    await page.locator('.card .link').click();
    await tap('review');
    await check('review', '.move-list');
    await tap('goBack');
    await start();
    await press(page, await server.solution());
    await see(page, words.keepMyStreak);
    await check('streak', '.ranks button');

    const mum = await server.solver('Mum', 8, { difficulty: 'hard' });
    const [{ challenge }] = (await mum.client.getToday()).player.results;
    await open('', `?slideboard=${challenge}`);
    await check('challenge', '.card .primary');
    await start();
    const moves = await server.solution('hard', 4);
    await press(page, moves.slice(0, -4));
    await check('pace', '.pace');
    await press(page, moves.slice(-4));
    await check('duel', '.ranks button');
    await Promise.all([page.waitForResponse(/today/), tap('addFriend')]);
    await server.travel('2026-12-27T12:00:00Z');
    await page.reload();
    await check('late', '.duel');
    await tap('watchBoth');
    await check('both', '.pair');
    await tap('toToday');
    await check('friends-news', '.friends-news');

    const { token } = await publisher(server, 'courier', { contest: true });
    const image = stage.host(PICTURE, { 'Content-Type': 'image/svg+xml' });
    await open(`edition="courier" image="${image}" host-token="${await token('ada', 'Ada')}"`);
    await check('contest', '.rules');
    await start();
    await check('contest-playing', '.aids');
    await press(page, makeMoves(solve({ width: 3, height: 3, tiles: await tilesOn(page) }).value.moves));
    await check('contest-result', '.ranks button');
    await open('edition="nothing"');
    await check('no-edition', '[role=alert]');
  },
  120_000,
);

test('the offer to keep a streak comes once, when there is a streak to keep', async () => {
  const page = await stage.visit();
  const offers = [];
  for (const day of [25, 26, 27]) {
    await stage.server.travel(`2026-12-${day}T12:00:00Z`);
    await page.reload();
    await click(page, 'Start');
    await press(page, await stage.server.solution());
    await see(page, 'Rank 1 of 1');
    offers.push(await page.getByText('Keep my streak').count());
  }
  expect(offers).toEqual([0, 1, 0]);
});

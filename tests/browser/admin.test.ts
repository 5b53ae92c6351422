import { expect, test } from 'vitest';
import { ADMIN_TOKEN } from '../support/live-server.ts';
import { click, eventually, screenshot, see, useStage } from './stage.ts';

const stage = useStage();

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
  await click(page.locator('#leaders'), '=Honest 64');
  await see(page.locator('.panel'), '=Honest');

  await page.getByLabel('Name or id').fill('<IMG');
  await click(page, 'Find');
  await page.locator('li:has(code) button').click();
  await see(page.locator('.panel'), '<img src=x>');
  await see(page, 'Same moves as another player');
  await click(page, 'Watch');
  await click(page, 'Step forward');
  await see(page, 'Move 1 of 64');
  await screenshot(page, 'admin');
  await click(page, 'Hide');
  await eventually(ranked).toEqual(['=Honest']);
  await click(page, 'Restore');
  await page.getByLabel('Name', { exact: true }).fill('Cheat');
  await click(page, 'Rename');
  await eventually(ranked).toEqual(['=Honest', 'Cheat']);
  await click(page, 'Ban');
  await eventually(ranked).toEqual(['=Honest']);

  const [download] = await Promise.all([page.waitForEvent('download'), click(page, 'Download CSV')]);
  expect(Buffer.concat(await (await download.createReadStream()).toArray()).toString()).toMatch(
    /^\ufeffrank,player_id,name,moves\r\n1,\w+,"'=Honest",64\r\n$/,
  );
  expect(
    await page.evaluate(() => [localStorage.length, sessionStorage.length, document.cookie, location.search]),
  ).toEqual([0, 0, '', '']);
  await page.reload();
  await page.getByLabel('ADMIN_TOKEN').waitFor();
});

test('an operator finds a message by its game’s link, and deletes it', async () => {
  // A game's clock goes by the real time, and would clear away a game that was made long ago.
  await stage.server.travel();
  const { client } = await stage.server.solver('Ada');
  const { id } = await client.createGame({ teamSizes: [3] });
  await client.sendMessage(id, { text: 'Buy <b>pills</b>' });
  await client.sendMessage(id, { text: 'Hello' });
  const page = await stage.open('/admin');
  await page.getByLabel('ADMIN_TOKEN').fill(ADMIN_TOKEN);
  await click(page, 'Sign in');
  await page.getByLabel("A game's link or id").fill(`${stage.server.url}/teams?game=${id}`);
  await page.keyboard.press('Enter');
  await see(page, 'Buy <b>pills</b>');
  await screenshot(page, 'admin-messages');
  page.on('dialog', (dialog) => dialog.accept());
  await click(page.locator('#messages li', { hasText: 'pills' }), 'Delete');
  await see(page, 'Deleted.');
  expect((await client.getGame(id)).messages.map(({ text }) => text)).toEqual(['Hello']);
});

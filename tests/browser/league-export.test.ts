import { expect, test } from 'vitest';
import { inspect } from './audit.ts';
import { click, openMenu, see, useStage } from './stage.ts';

const stage = useStage();

test("an owner downloads a league's ranking from the widget on another site", async () => {
  const { client, id: owner, name, token } = await stage.server.solver('Owner');
  const { id } = await client.createLeague('Club');
  const member = await stage.server.solver('=Ada', 4, { league: id });
  const page = await stage.visit();
  await page.evaluate(
    ([key, value]) => localStorage.setItem(key, value),
    [`slideboard:${stage.server.url}:player`, JSON.stringify({ id: owner, name, token })],
  );
  await page.reload();
  await openMenu(page, 'Leagues');
  await click(page, 'Manage');
  await page.getByText('Export results').click();
  const tool = page.locator('slideboard-league-export');
  await tool.getByLabel('Ranking').selectOption('Day');
  const [download] = await Promise.all([page.waitForEvent('download'), click(page, 'Download CSV')]);
  expect(download.suggestedFilename()).toBe('2026-12-25-normal-moves.csv');
  expect(Buffer.concat(await (await download.createReadStream()).toArray()).toString()).toBe(
    `\ufeffrank,player_id,name,moves\r\n1,${member.id},"'=Ada",64\r\n`,
  );
  await inspect(page, 'is ready, with 1 player.', 'league-export');
  await tool.getByLabel('Date').fill('2026-12-01');
  await click(page, 'Download CSV');
  await see(page, 'Nobody is ranked for that date');
  await tool.getByLabel('Date').press('Backspace');
  await click(page, 'Download CSV');
  await see(page, 'That date is incomplete');
});

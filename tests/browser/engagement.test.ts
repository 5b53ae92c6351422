import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { simulateAudience, storeAudience } from '../support/audience.ts';
import { ADMIN_TOKEN } from '../support/live-server.ts';
import { publisher } from '../support/publisher.ts';
import { check, NARROW, openConsole } from './console.ts';
import { click, eventually, screenshot, see, useStage } from './stage.ts';

const stage = useStage();
const DAYS = 36;

async function runHourlyJob() {
  expect((await (await stage.server.runtime().getWorker()).scheduled()).outcome).toBe('ok');
}

test('an editor and the operator watch the figures come, in a week and a quarter, and save them', async () => {
  const { server } = stage;
  const { editorKey } = await publisher(server);
  const studio = await openConsole(stage, editorKey, NARROW);
  await click(studio, 'Engagement');
  await see(studio, 'There are no figures yet');

  const calendars = { '': 0, courier: 0 };
  await storeAudience(
    server.rows,
    simulateAudience({ seed: 'charts', from: '2026-11-19', days: DAYS, calendars }),
  );
  await click(studio, 'Refresh');
  await see(studio, 'A day has closed, and is waiting');
  await runHourlyJob();
  await click(studio, 'Refresh');
  await see(studio, 'Later days have closed');
  for (let run = 1; run < DAYS / 4; run++) await runHourlyJob();
  await click(studio, 'Refresh');
  await see(studio, '18 December 2026 to 24 December 2026');

  const [last] = await server.rows(
    `select * from engagement_days where edition = 'courier' and date = '2026-12-24'`,
  );
  await studio
    .getByRole('img', { name: new RegExp(`Started: .*?latest ${last.started}\\. Finished`) })
    .waitFor();
  await studio.getByText('Show as a table').first().click();
  const cells = studio
    .getByRole('table', { name: 'Started and finished' })
    .locator('tbody tr:first-child > *');
  expect(await cells.allTextContents()).toEqual(['24 Dec 2026', `${last.started}`, `${last.finished}`]);
  await check(studio, 'Back after 30 days', 'engagement');

  const admin = await openConsole(stage, ADMIN_TOKEN, NARROW);
  await click(admin, 'Engagement');
  await click(admin, 'Quarter');
  await see(admin, '19 November 2026 to 24 December 2026');
  await admin.getByRole('img', { name: /Median moves\. Easy: .* Hard: / }).waitFor();
  await screenshot(admin, 'console-quarter');
  await admin.locator('#engagement select').selectOption('mini');
  await see(admin, 'There are no figures yet');
  await admin.locator('#engagement select').selectOption('courier');
  const [file] = await Promise.all([
    admin.waitForEvent('download'),
    click(admin.locator('#engagement'), 'Download CSV'),
  ]);
  expect(file.suggestedFilename()).toBe('courier-engagement-2026-11-19-to-2026-12-24.csv');
  expect(readFileSync(await file.path(), 'utf8')).toContain(
    `\r\n2026-12-24,${last.started},${last.finished},`,
  );
  await eventually(() => admin.getByRole('status').last().textContent()).toContain('36 days');
});

test('the feed that the studio offers is XML, and its HTML shows hostile words as text', async () => {
  const { server } = stage;
  const press = await publisher(server);
  const hostile = '</td><img src=x>]]>&lt;"{{a}}*|B|*\uffff';
  const shown = hostile.replace('\uffff', '\ufffd');
  const reader = server.client(await press.token('ada', hostile));
  const { id } = await server.client().getDailyPuzzle({ edition: 'courier' });
  await reader.submitScore(id, { moves: await press.solution() });
  const link = 'https://paper.test/?a=1&b="2"';
  const picture = {
    id: 'picture',
    url: '/pictures/picture',
    alt: hostile,
    caption: `${hostile}\u0001`,
    credit: '',
    link,
  };
  await server.rows('update puzzles set picture = ?', JSON.stringify({ ...picture, numbers: false }));
  await server.rows('update editions set title = ?', hostile);
  await server.travel('2026-12-26T01:00:00Z');

  const page = await openConsole(stage, press.editorKey, NARROW);
  await click(page, 'Embed');
  const address = await page.getByText('/digest/feed').textContent();
  const blank = await stage.tab(NARROW);
  const feed = await blank.evaluate(
    (text) => {
      const xml = new DOMParser().parseFromString(text, 'application/xml');
      const read = (name) => xml.querySelector(name)?.textContent;
      return { error: read('parsererror'), title: read('entry title'), html: read('content') };
    },
    await (await fetch(address)).text(),
  );
  expect([feed.error, feed.title]).toEqual([undefined, `${shown}: results of 25 December 2026`]);
  expect(feed.html).not.toMatch(/[{|]/);

  await blank.goto(
    stage.host(`<!doctype html><meta name="viewport" content="width=device-width">${feed.html}`),
  );
  expect(await blank.locator('td').nth(1).textContent()).toBe(shown);
  expect(await blank.locator('small').textContent()).toBe(`${shown}\ufffd`);
  expect(await blank.locator('img').getAttribute('alt')).toBe(shown);
  const addresses = await blank
    .locator('[href], [src]')
    .evaluateAll((all) => all.map((one) => one.getAttribute('href') ?? one.getAttribute('src')));
  expect(addresses).toEqual([
    link,
    `${server.url}/pictures/picture`,
    `${server.url}/rankings?edition=courier&date=2026-12-25`,
    `${server.url}/play?edition=courier`,
  ]);
  await screenshot(blank, 'newsletter', [360]);
});

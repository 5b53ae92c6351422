import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { press, see, start, useStage } from './stage.ts';

const stage = useStage();

test('before Start, the daily widget loads at most 30 KB of gzipped script, all from the API’s origin', async () => {
  const page = await stage.tab();
  const responses = [];
  page.on('response', (response) => responses.push(response));
  await page.goto(stage.hostPage(), { waitUntil: 'networkidle' });
  await see(page, 'Your game is ready');

  const ours = responses.slice(1).filter((response) => !response.url().endsWith('favicon.ico'));
  expect([...new Set(ours.map((response) => new URL(response.url()).origin))]).toEqual([stage.server.url]);
  const scripts = ours.filter((response) => response.request().resourceType() === 'script');
  const sizes = await Promise.all(scripts.map(async (script) => gzipSync(await script.body()).length));
  expect(sizes.length).toBeGreaterThan(0);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(30_000);
});

test('a move has the browser work out the styles once, and not again at each pass of the layout', async () => {
  const page = await stage.visit();
  await start(page);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable');
  const moves = (await stage.server.solution()).slice(0, 20);
  for (const letter of moves) {
    await press(page, letter);
    await page.evaluate(() => document.body.offsetHeight);
  }
  const { metrics } = await devtools.send('Performance.getMetrics');
  const count = (wanted) => metrics.find(({ name }) => name === wanted).value;
  expect(count('LayoutCount')).toBeGreaterThanOrEqual(moves.length);
  expect(count('RecalcStyleCount')).toBeLessThan(2 * count('LayoutCount'));
});

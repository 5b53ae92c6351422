import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { see, useStage } from './stage.ts';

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

import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { brokenTabsOn } from './overflows.ts';
import { screenshot, see } from './stage.ts';

/** Minified, as every page that is audited has to be sent it and parse it. */
const AXE = readFileSync('node_modules/axe-core/axe.min.js', 'utf8');

/** Waits for `sign`, then has axe-core check the page in light and in dark. */
export async function audit(page, sign) {
  await see(page, sign);
  expect.soft(await brokenTabsOn(page), `${sign}, tabs`).toEqual([]);
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    // Only colours differ between the two.
    const options = {
      resultTypes: ['violations'],
      ...(colorScheme === 'dark' && { runOnly: ['color-contrast'] }),
    };
    const { violations } = await page.evaluate((how) => window.axe.run('main', how), options);
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, any }) => `${id}: ${any[0]?.message} ${html}`),
    );
    expect.soft(found, `${sign}, ${colorScheme}`).toEqual([]);
  }
}

/** Audits a screen, saves it under `name`, and checks that it fits 280 px. */
export async function inspect(page, sign, name) {
  await audit(page, sign);
  await screenshot(page, name, [280, 360, 1100]);
  const wide = page.viewportSize();
  await page.setViewportSize({ width: 280, height: 700 });
  const spill = await page
    .locator('.frame')
    .first()
    .evaluate((frame) => frame.scrollWidth - frame.clientWidth);
  expect.soft(spill, name).toBe(0);
  await page.setViewportSize(wide);
}

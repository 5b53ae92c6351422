// Stock Firefox, which Puppeteer drives over WebDriver BiDi.
import { launch } from 'puppeteer-core';
import { type Driver, findProgram, SCREEN } from './driver.ts';

/** Puppeteer's profile turns off updates, telemetry and portal checks. Whatever is left goes to `proxy`. */
export async function openFirefox(proxy: URL): Promise<Driver> {
  const browser = await launch({
    browser: 'firefox',
    defaultViewport: SCREEN,
    executablePath: findProgram('firefox-esr', 'firefox'),
    extraPrefsFirefox: {
      'network.proxy.type': 1,
      'network.proxy.http': proxy.hostname,
      'network.proxy.http_port': Number(proxy.port),
      'network.proxy.ssl': proxy.hostname,
      'network.proxy.ssl_port': Number(proxy.port),
      'network.proxy.allow_bypass': false,
      'network.proxy.failover_direct': false,
      'network.trr.mode': 5,
    },
  });
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (expression, isInFrame) => page.frames()[isInFrame ? 1 : 0].evaluate(expression),
    async point([first, ...rest]) {
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y);
      await page.mouse.up();
    },
    press: (key) => page.keyboard.press(key),
    screenshot: () => page.screenshot({ fullPage: true }),
    close: () => browser.close(),
  };
}

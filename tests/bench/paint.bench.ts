// From a key press to the frame that shows its move, in Chromium with the CPU slowed fourfold.
import { launchBrowser } from '../support/browser.ts';
import { liveServer } from '../support/live-server.ts';
import { median, percentile, table, targets } from './report.ts';

const FRAME_MS = 1000 / 60;
const SLOWDOWN = 4;
const PRESSES = 80;
/** Between presses. Neither is a multiple of a frame, so that presses fall on every part of one. */
const BRISK_MS = 207;
const SPRINT_MS = 73;

const server = await liveServer();
const browser = await launchBrowser();

/** Runs in the page. A message posted from a frame's callback arrives once that frame is painted. */
const STOPWATCH = `window.delays = [];
  addEventListener('keydown', ({ timeStamp, isTrusted }) => isTrusted && requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => delays.push(performance.now() - timeStamp);
    port2.postMessage(0);
  }), true)`;

/** The least that a page can do for a key: glide one box. */
const BARE = `<button style="width: 90px; height: 90px; transition: translate 110ms" onkeydown="this.style.translate = event.key === 'ArrowLeft' ? '0' : '90px'">`;

async function measure(markup, { earlierMoves = 0, pauseMs = BRISK_MS } = {}) {
  const page = await browser.newPage({ viewport: { width: 390, height: 800 } });
  const body = `<!doctype html><script type="module" src="/widget.js"></script>${markup}`;
  await page.route('**/host', (route) => route.fulfill({ contentType: 'text/html', body }));
  await page.goto(`${server.url}/host`);
  const moves = async () => Number(await page.locator('.meter dd').first().textContent());
  if (markup === BARE) await page.locator('button').focus();
  else {
    await page.getByRole('button', { name: 'Start' }).click();
    // This leaves the blank at the left edge, from where it can always go right and back.
    for (let n = 0; n < 10; n++) await page.keyboard.press('ArrowRight');
    await page.locator('.board').evaluate((board, count) => {
      for (let n = 0; n < count; n++) {
        board.dispatchEvent(
          new KeyboardEvent('keydown', { key: n % 2 ? 'ArrowRight' : 'ArrowLeft', bubbles: true }),
        );
      }
    }, earlierMoves);
  }
  const before = markup === BARE ? 0 : await moves();
  await page.evaluate(STOPWATCH);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  for (let n = 0; n < PRESSES; n++) {
    await Promise.all([
      page.keyboard.press(n % 2 ? 'ArrowRight' : 'ArrowLeft'),
      page.waitForTimeout(pauseMs),
    ]);
  }
  if (markup !== BARE && (await moves()) !== before + PRESSES) throw new Error('A press made no move.');
  const delays = await page.evaluate('delays');
  await page.close();
  return [median(delays) / FRAME_MS, percentile(delays, 0.95) / FRAME_MS];
}

try {
  const daily = '<slideboard-daily></slideboard-daily>';
  const rows = [
    ['a bare page that glides one box', ...(await measure(BARE))],
    ['daily, a new game', ...(await measure(daily))],
    ['daily, after 1,000 moves', ...(await measure(daily, { earlierMoves: 1000 }))],
    [
      'practice, 10×10',
      ...(await measure('<slideboard-practice size="10" seed="paint"></slideboard-practice>')),
    ],
  ];
  const sprint = ['daily, at 14 presses a second', ...(await measure(daily, { pauseMs: SPRINT_MS }))];
  table(
    `Frames at 60 Hz from a key press to its paint, at 5 presses a second with the CPU slowed ${SLOWDOWN}×`,
    ['page', 'median', '95th percentile', 'median ÷ bare'],
    [...rows, sprint].map((row) => [...row, row[1] / rows[0][1]]),
  );
  targets(rows.slice(1).map(([name, frames]) => [`${name}: median frames`, frames, 'at most', 2]));
} finally {
  await browser.close();
  await server.stop();
}

// Plays the daily widget in Chromium on a page of another origin, and lists what reaches the Worker, preflights included.
import { createServer } from 'node:http';
import { launchBrowser } from './browser.ts';
import { liveServer } from './live-server.ts';
import { KEYS } from './moves.ts';

/** How long the player goes on looking at the result, on the page's own clock. */
const STAY_MS = 10_000;

/** Gives a function that runs the page's timers `ms` ahead, until that leaves no request open and sends no more. */
async function watchRequests(page) {
  await page.clock.install();
  const open = [];
  page.on('request', (request) => open.push(request.response().then((reply) => reply?.finished())));
  return async (ms) => {
    do {
      await Promise.all(open.splice(0));
      await page.clock.runFor(ms);
    } while (open.length > 0);
  };
}

export async function countRequests() {
  const [server, browser] = await Promise.all([
    liveServer({}, 'tests/support/counting-worker.ts'),
    launchBrowser(),
  ]);
  const site = createServer((request, response) => {
    const league = new URL(request.url, server.url).searchParams.get('league') ?? '';
    response.setHeader('Content-Type', 'text/html');
    response.end(`<script type="module" src="${server.url}/widget.js"></script>
      <slideboard-daily league="${league}"></slideboard-daily>`);
  });
  await new Promise((listening) => site.listen(0, '127.0.0.1', listening));
  const takeRequests = async () => (await fetch(`${server.url}/requests`)).json();
  let storageState: undefined;

  /** One visit, in a browser that has the last visit's storage and, as a day has passed, none of its preflights. */
  async function visit(day, { extra = 0, league = '', isRetry = false } = {}) {
    await server.travel(`2026-12-${day}T12:00:00Z`);
    const moves = await server.solution('normal', extra);
    const context = await browser.newContext({ storageState });
    const page = await context.newPage();
    const settle = await watchRequests(page);
    await takeRequests();
    await page.goto(`http://127.0.0.1:${site.address().port}/?league=${league}`);
    if (isRetry) await page.locator('.sheet').getByRole('button', { name: 'Try again' }).click();
    await page.getByRole('button', { name: 'Start' }).click();
    await page.locator('.board.live:focus').waitFor();
    await settle(0);
    for (const letter of moves) await page.keyboard.press(KEYS[letter]);
    await page.locator('.ranks').getByRole('button').click();
    await page.locator('tr.me', { hasText: String(moves.length) }).waitFor();
    await settle(STAY_MS);
    const requests = await takeRequests();
    storageState = await context.storageState();
    await context.close();
    return requests;
  }

  try {
    const newcomer = await visit(20);
    const returning = await visit(21, { extra: 2 });
    const improvement = await visit(21, { isRetry: true });
    const { id: league } = await (await server.solver()).client.createLeague('Office');
    return { newcomer, returning, improvement, inLeague: await visit(22, { league }) };
  } finally {
    site.close();
    await Promise.all([browser.close(), server.stop()]);
  }
}

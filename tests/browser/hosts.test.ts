import { build } from 'esbuild';
import { expect, test } from 'vitest';
import {
  click,
  eventually,
  moveCount,
  openMenu,
  PICTURE,
  press,
  REPLAY,
  screenshot,
  see,
  start,
  tilesOn,
  useStage,
} from './stage.ts';

const stage = useStage();
const DAILY = '<slideboard-daily></slideboard-daily>';
const OTHERS = `<slideboard-ranking></slideboard-ranking><slideboard-practice></slideboard-practice>${REPLAY}`;
const scores = () => stage.server.rows('select move_count from scores');

async function solve(page, scope = page.locator('slideboard-daily')) {
  await start(scope);
  await press(page, await stage.server.solution());
  await see(scope, 'Rank 1 of 1');
}

test('every element works under the strictest content policy, with Trusted Types, and violates nothing', async () => {
  const { url } = stage.server;
  const policy = `default-src 'none'; script-src ${url}; connect-src ${url}; require-trusted-types-for 'script'; trusted-types lit-html`;
  const page = await stage.tab();
  await page.addInitScript(() => {
    window.violations = [];
    addEventListener(
      'securitypolicyviolation',
      (event) => window.violations.push(event.violatedDirective),
      true,
    );
  });
  await page.goto(stage.hostPage(DAILY + OTHERS, { 'Content-Security-Policy': policy }));
  const daily = page.locator('slideboard-daily');
  await solve(page);
  await click(daily, 'Statistics');
  expect((await daily.locator('.chart .mine i').boundingBox()).height).toBeGreaterThan(50);
  await click(daily, 'Rankings');
  await click(daily, /^Watch the solve/);
  await click(daily, 'Step forward');
  await openMenu(daily, 'Leagues');
  await see(daily, 'Name of a new league');
  await click(page.locator('slideboard-replay'), 'Step forward');
  await page.locator('slideboard-practice .board').waitFor();
  await page.locator('slideboard-ranking tr.me').waitFor();
  expect(await scores()).toHaveLength(1);
  expect(await page.evaluate(() => window.violations)).toEqual([]);

  await page.evaluate(() => document.body.setAttribute('style', 'color: red'));
  await eventually(() => page.evaluate(() => window.violations)).toEqual(['style-src-attr']);
});

test('hostile global CSS changes nothing inside the frame, even by rules that hit the element itself', async () => {
  const page = await stage.visit();
  const looks = async () => {
    await see(page, 'Your game is ready');
    return page.locator('.frame, .frame *').evaluateAll((all) =>
      all.map((element) => {
        const { color, font, letterSpacing, textTransform, textShadow, direction } =
          getComputedStyle(element);
        return [
          element.offsetWidth,
          element.offsetHeight,
          color,
          font,
          letterSpacing,
          textTransform,
          textShadow,
          direction,
        ].join();
      }),
    );
  };
  const friendly = await looks();
  await page.addStyleTag({
    content: `html { font-size: 62.5%; --ink: red; --line: red; --cell: 1px; --w: 9; --radius: 0 }
      main * { all: unset; max-width: 100% }
      * { color: lime !important; font: italic 40px/3 cursive !important; letter-spacing: 5px; text-transform: uppercase;
        text-shadow: 2px 2px red; white-space: pre; direction: rtl; box-sizing: content-box; margin: 0; padding: 6px !important }
      div, button, p, h2, h3, span, .board, .tile, .frame, script { display: none !important }`,
  });
  expect(await looks()).toEqual(friendly);
  await solve(page);
});

test('a widget in a part of the page that is hidden stays hidden', async () => {
  const page = await stage.visit(`<div style="visibility: hidden">${DAILY}</div>`);
  await page.locator('.primary').waitFor({ state: 'attached' });
  expect(await page.locator('.frame').isVisible()).toBe(false);
});

test('with the script twice and two widgets, keys move only the one with the focus, and there is one player', async () => {
  const { server } = stage;
  const page = await stage.visit(
    `<script type="module" src="${server.url}/widget.js?again"></script>${DAILY}<slideboard-daily difficulty="easy"></slideboard-daily>`,
  );
  const [normal, easy] = await page.locator('slideboard-daily').all();
  await start(easy);
  await solve(page, normal);
  expect(await moveCount(easy)).toBe(0);
  await easy.getByRole('application').focus();
  await press(page, await server.solution('easy'));
  await see(easy, 'Rank 1 of 1');
  expect(await server.rows('select count(*) as n from players')).toEqual([{ n: 1 }]);
});

test('two tabs show one game, and either can go on with it', async () => {
  const first = await stage.visit();
  const second = await first.context().newPage();
  await second.goto(first.url());
  const solution = await stage.server.solution();
  await start(first);
  await press(first, solution.slice(0, 20));
  await eventually(() => moveCount(second)).toBe(20);
  expect(await tilesOn(second)).toEqual(await tilesOn(first));
  await second.getByRole('application').focus();
  await press(second, solution.slice(20));
  for (const tab of [first, second]) await see(tab, 'Rank 1 of 1');
  expect(await scores()).toEqual([{ move_count: 60 }]);
});

test('it plays and submits in a sandboxed page, where storage throws', async () => {
  const page = await stage.tab();
  await page.goto(stage.hostPage(DAILY + OTHERS, { 'Content-Security-Policy': 'sandbox allow-scripts' }));
  await expect(page.evaluate(() => localStorage.length)).rejects.toThrow(/sandboxed/);
  await solve(page);
  await page.locator('slideboard-ranking tr.me').waitFor();
});

test('whichever stored field is corrupt, nothing is thrown, and a game can still be ranked', async () => {
  const page = await stage.visit();
  await solve(page);
  await click(page, 'Statistics');
  await page.locator('.chart').waitFor();
  await click(page, 'Back');
  await page.route('**/api/**', (route) => route.abort());
  const tried = await page.evaluate(async () => {
    const daily = document.querySelector('slideboard-daily');
    const JUNK = [null, -1, 'junk', [], {}];
    const spoil = (value) => [
      ...JUNK,
      ...Object.keys(typeof value === 'object' && value && !Array.isArray(value) ? value : {}).flatMap(
        (field) => spoil(value[field]).map((junk) => ({ ...value, [field]: junk })),
      ),
    ];
    let count = 0;
    for (const [key, text] of Object.entries(localStorage)) {
      for (const junk of spoil(JSON.parse(text))) {
        localStorage.setItem(key, JSON.stringify(junk));
        dispatchEvent(new StorageEvent('storage'));
        await daily.updateComplete;
        count++;
      }
      localStorage.setItem(key, text);
    }
    for (const key of Object.keys(localStorage)) {
      localStorage.setItem(key, '{"cut sho');
      localStorage.setItem(key.replace(/player$/, 'solve:1'), '[');
    }
    return count;
  });
  expect(tried).toBeGreaterThan(150);
  await page.unrouteAll();
  await page.reload();
  await start(page);
  await press(page, await stage.server.solution());
  await see(page, 'Rank 1 of 2');
});

test.each(['2026-12-24T09:00:00Z', '2026-12-26T15:00:00Z'])(
  'a device that thinks it is %s gets the server’s puzzle and countdown',
  async (time) => {
    const page = await stage.tab({ timezoneId: 'Pacific/Kiritimati' });
    await page.clock.install({ time });
    await page.goto(stage.hostPage());
    await see(page, 'Friday, December 25');
    await solve(page);
    await click(page, 'Try again');
    const countdown = () => page.locator('[part=share]').getByRole('timer').textContent();
    await eventually(countdown).toMatch(/^11:59:\d\d$/);
    await page.clock.fastForward('02:00:00');
    await eventually(countdown).toMatch(/^9:59:\d\d$/);
  },
);

const REACT_APP = `
  import { createElement as h, StrictMode } from 'react';
  import { flushSync } from 'react-dom';
  import { createRoot } from 'react-dom/client';
  const root = createRoot(document.querySelector('#app'));
  const elements = () => h(StrictMode, null,
    h('slideboard-daily', { difficulty: 'easy', strings: { giveUp: 'Enough' }, numbers: false }),
    h('slideboard-ranking', { limit: 3 }),
    h('slideboard-practice', { size: 3, autostart: true }),
    h('slideboard-replay', { board: '1 2 3/4 5 6/0 7 8', moves: 'RL'.repeat(50) }));
  window.show = (shown) => flushSync(() => root.render(shown ? elements() : null));`;

test('React mounts and unmounts the elements 100 times, and no timer, listener or element is left', async () => {
  const app = await build({
    stdin: { contents: REACT_APP, resolveDir: '.' },
    bundle: true,
    minify: true,
    write: false,
  });
  const script = stage.host(app.outputFiles[0].text, { 'Content-Type': 'text/javascript' });
  const page = await stage.tab();
  await page.addInitScript(() => {
    const { setTimeout: set, clearTimeout: clear } = window;
    window.timers = new Map();
    window.setTimeout = (task, ms) => {
      const id = set(() => window.timers.delete(id) && task(), ms);
      window.timers.set(id, ms);
      return id;
    };
    window.clearTimeout = (id) => window.timers.delete(id) && clear(id);
  });
  await page.goto(stage.hostPage(`<div id="app"></div><script type="module" src="${script}"></script>`));
  const devtools = await page.context().newCDPSession(page);
  const listeners = async (expression) => {
    const { result } = await devtools.send('Runtime.evaluate', { expression });
    const found = await devtools.send('DOMDebugger.getEventListeners', { objectId: result.objectId });
    return found.listeners.map(({ type }) => type).sort();
  };
  const left = async () => [
    await page.evaluate(() => window.timers.size),
    await listeners('window'),
    await listeners('document'),
  ];
  // Playwright adds its own listeners at the first click.
  await page.locator('html').click();
  const before = await left();

  await page.evaluate(() => window.show(true));
  await start(page.locator('slideboard-daily'));
  await see(page, 'Enough');
  await click(page.locator('slideboard-replay'), 'Play');
  expect(await left()).not.toEqual(before);
  await page.evaluate(async () => {
    window.mounted = [];
    for (let round = 0; round < 100; round++) {
      window.show(false);
      window.show(true);
      for (const element of document.querySelector('#app').children)
        window.mounted.push(new WeakRef(element));
      // Some leave at once, some while they load, and some with their clocks running.
      if (round % 2) await new Promise((later) => setTimeout(later, round % 20 === 1 ? 100 : 0));
    }
    window.show(false);
  });
  // Only a request that is still on its way may hold a timer: its own time limit.
  expect(await page.evaluate(() => [...window.timers.values()].filter((ms) => ms !== 15_000))).toEqual([]);
  await eventually(left).toEqual(before);
  await eventually(async () => {
    await page.requestGC();
    return page.evaluate(() => window.mounted.slice(0, -8).filter((element) => element.deref()).length);
  }).toBe(0);
});

test('a picture is cut into the tiles, with numbers on request, and a broken one leaves plain tiles', async () => {
  const image = stage.host(PICTURE, { 'Content-Type': 'image/svg+xml' }, '/a(1);.svg');
  const page = await stage.visit(`<slideboard-daily image="${image}"></slideboard-daily>`);
  const face = () =>
    page
      .locator('button .tile')
      .first()
      .evaluate((tile) => [
        getComputedStyle(tile, '::before').backgroundImage,
        getComputedStyle(tile.firstChild).opacity,
      ]);
  await page.locator('.picture').waitFor();
  await screenshot(page, 'picture-ready');
  await start(page);
  expect(await face()).toEqual([`url("${image}")`, '0']);
  await click(page, 'Numbers');
  expect(await face()).toEqual([`url("${image}")`, '1']);
  await screenshot(page, 'picture-playing');

  const other = await page.context().newPage();
  await other.goto(stage.hostPage(`<slideboard-daily image="${image}" numbers></slideboard-daily>`));
  await other.getByRole('button', { name: 'Numbers', pressed: true }).waitFor();
  await click(page, 'Numbers');
  await page.locator('slideboard-daily').evaluate((daily) => daily.setAttribute('image', '/gone.png'));
  await eventually(face).toEqual(['none', '1']);
  expect(await page.getByText('Numbers').count()).toBe(0);
});

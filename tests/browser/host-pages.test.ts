// Ways in which real sites hold the widget.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  button,
  click,
  eventually,
  moveCount,
  PHONE,
  press,
  REPLAY,
  see,
  shareUnnamed,
  start,
  useStage,
} from './stage.ts';

const stage = useStage();
const DAILY = '<slideboard-daily></slideboard-daily>';

const widthsOf = (page, selector) =>
  page
    .locator(selector)
    .evaluateAll((all) => all.map((one) => Math.round(one.getBoundingClientRect().width)));

async function solveAndRank(page, scope = page) {
  await start(scope);
  await press(page, await stage.server.solution());
  await see(scope, 'Rank 1 of 1');
  await click(scope, 'Rankings');
  await scope.locator('[part=ranking]').waitFor();
  await click(scope, 'Back');
}

test.each([
  ['a dialog', (tag) => `<dialog open style="position:static">${tag}</dialog>`],
  ['a float', (tag) => `<div style="float:left">${tag}</div>`],
  ['a centred flex row', (tag) => `<div style="display:flex;justify-content:center"><div>${tag}</div></div>`],
  ['an inline block', (tag) => `<span style="display:inline-block">${tag}</span>`],
])('in %s every element has its full width, and still fits a phone', async (_, wrap) => {
  const tags = ['daily', 'practice', 'learn', 'ranking', 'race', 'teams'].map(
    (name) => `<slideboard-${name}></slideboard-${name}>`,
  );
  const page = await stage.visit([...tags, REPLAY].map(wrap).join(''));
  await eventually(() => widthsOf(page, '.frame')).toEqual(Array(7).fill(420));
  await page.setViewportSize({ width: 360, height: 640 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  expect(Math.min(...(await widthsOf(page, '.frame')))).toBeGreaterThan(260);
});

test.each([
  ['a flex row', (text) => `<div style="display:flex"><p>${text}</p><div>${DAILY}</div></div>`],
  [
    'a flex row of its own',
    (text) => `<div style="display:flex"><p style="flex:0 1 9000px">${text}</p>${DAILY}</div>`,
  ],
  ['a table', (text) => `<table><tr><td width="100%">${text}<td>${DAILY}</table>`],
])('beside a long text in %s it keeps 320 px, and a narrower column still holds it', async (_, wrap) => {
  const page = await stage.visit(`${wrap('word '.repeat(120))}<aside style="width:240px">${DAILY}</aside>`);
  await eventually(() => widthsOf(page, '.frame')).toEqual([320, 240]);
  expect(await page.locator('aside').evaluate((column) => column.scrollWidth)).toBe(240);
});

test('`auto` follows the page behind the element, also when that switches, and the device only if the page does', async () => {
  const page = await stage.tab({ colorScheme: 'dark' });
  const script = `<script src="${stage.server.url}/widget.js"></script>`;
  await page.goto(stage.host(`<!doctype html><title>Host</title>${script}<div>${DAILY}</div>`));
  const paper = () => page.locator('.frame').evaluate((frame) => getComputedStyle(frame).backgroundColor);
  const [light, dark] = ['rgb(255, 254, 251)', 'rgb(25, 26, 29)'];
  for (const [style, expected] of [
    ['', light],
    ['background: #123', dark],
    ['background: #0001', light],
    ['background: oklch(0.25 0.1 250)', dark],
    ['background: color(display-p3 1 1 0.9)', light],
    ['background: linear-gradient(#000, #223); color: #eee', dark],
    ['background: #fff; color-scheme: light dark', light],
    ['color-scheme: light dark', dark],
    ['background: light-dark(#fff, #000); color-scheme: light dark', dark],
  ]) {
    await page.locator('html').evaluate((root, text) => root.setAttribute('style', text), style);
    await expect.poll(paper, { message: style }).toBe(expected);
  }
  await page.emulateMedia({ colorScheme: 'light' });
  await eventually(paper).toBe(light);
});

test('a page reads the player, starts the game, rewords the shared text and leaves out the rankings', async () => {
  const page = await stage.visit(`<script>
      heard = [];
      addEventListener('slideboard-player', ({ detail }) => heard.push(detail.player && detail.player.streak));
      addEventListener('slideboard-share', ({ detail }) => { detail.text = 'Ours: ' + detail.text; });
      navigator.share = async ({ text }) => { window.shared = text; };
      customElements.whenDefined('slideboard-daily').then(() => document.querySelector('slideboard-daily').start());
    </script><slideboard-daily hide-rankings></slideboard-daily>`);
  const daily = page.locator('slideboard-daily');
  await page.locator('.board.live:focus').waitFor();
  await eventually(() => page.evaluate('heard')).toEqual([null, 0]);
  await press(page, await stage.server.solution());
  await see(page, 'Rank 1 of 1');
  const [player] = await stage.server.rows('select id, name from players');
  expect(await daily.evaluate((tag) => tag.player)).toEqual({ ...player, streak: 1 });
  expect(await page.evaluate('heard')).toEqual([null, 0, 1]);
  expect(await button(page, /Rank/).count()).toBe(0);
  await daily.evaluate((tag) => tag.start());
  await shareUnnamed(page);
  expect(await page.evaluate('shared')).toMatch(/^Ours: Slideboard/);
});

test('the keys that the widget uses stay in it, and the others reach the page', async () => {
  const page = await stage.visit(`${DAILY}<input id="search" aria-label="Search">`);
  await page.evaluate(() => {
    window.heard = [];
    for (const type of ['keydown', 'keypress', 'keyup']) {
      document.addEventListener(type, ({ key, target }) => {
        window.heard.push(`${type} ${key}`);
        if (key === 's' && target.tagName !== 'INPUT') document.querySelector('#search').focus();
      });
    }
  });
  await start(page);
  for (const key of ['ArrowUp', 'ArrowDown', 's', 'z']) await page.keyboard.press(key);
  await eventually(() => stage.server.rows('select 1 from starts')).toHaveLength(1);
  await click(page, 'Your player');
  await page.getByLabel('Your name').fill('');
  await page.keyboard.type('Rosa Finch');
  expect([await page.getByLabel('Your name').inputValue(), await page.evaluate(() => window.heard)]).toEqual([
    'Rosa Finch',
    [],
  ]);
  await page.keyboard.press('Escape');
  expect(await page.evaluate(() => window.heard)).toEqual(['keydown Escape', 'keyup Escape']);
});

test('a swipe on a live board does not reach a carousel around it, and one beside the board does', async () => {
  const page = await stage.visit(`<div id="carousel">${DAILY}</div>`, PHONE);
  await start(page);
  await page.evaluate(() => {
    window.heard = new Set();
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'touchstart', 'touchmove', 'touchend'])
      document.querySelector('#carousel').addEventListener(type, () => window.heard.add(type));
  });
  const devTools = await page.context().newCDPSession(page);
  async function swipeOver(selector) {
    const { x, y } = await page.locator(selector).boundingBox();
    for (const [type, dx] of [['touchStart', 30], ['touchMove', 140], ['touchMove', 250], ['touchEnd']])
      await devTools.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: dx ? [{ x: x + dx, y: y + 20 }] : [],
      });
    return page.evaluate(() => [...window.heard]);
  }
  expect(await swipeOver('.board')).toEqual([]);
  expect(await swipeOver('.meter')).toEqual(
    expect.arrayContaining(['pointerdown', 'touchstart', 'touchend']),
  );
});

describe('the script', () => {
  const pageWith = async (html, headers?) => {
    const page = await stage.tab();
    await page.goto(stage.host(`<!doctype html><title>Host</title>${html}`, headers));
    return page;
  };

  test('works without type="module", on a page in Latin-1', async () => {
    const page = await pageWith(`<script src="${stage.server.url}/widget.js"></script>${DAILY}`, {
      'Content-Type': 'text/html; charset=iso-8859-1',
    });
    await solveAndRank(page);
    await see(page, '✓');
  });

  test.each(['type="module"', 'defer'])("works as a copy in the host's folder, with %s", async (how) => {
    const { url } = stage.server;
    const copy = stage.host(
      await (await fetch(`${url}/widget.js`)).text(),
      { 'Content-Type': 'text/javascript' },
      '/cache/4f2a.js',
    );
    await solveAndRank(
      await pageWith(
        `<script ${how} src="${copy}"></script><slideboard-daily api="${url}" lang="en"></slideboard-daily>`,
      ),
    );
  });

  test.each([
    ['daily', '/widget.js'],
    ['ranking', '/cache/4f2a.js'],
  ])('as a copy without `api`, has <slideboard-%s> say what to add', async (name, path) => {
    const script = await (await fetch(`${stage.server.url}/widget.js`)).text();
    const copy = stage.host(script, { 'Content-Type': 'text/javascript' }, path);
    await see(
      await pageWith(`<script src="${copy}"></script><slideboard-${name}></slideboard-${name}>`),
      'add api="https://HOST"',
    );
  });

  test('says to reload when a deploy has taken a part away, and the solve is ranked all the same', async () => {
    const page = await stage.tab();
    await page.route('**/widget/panels.js*', (route) => route.fulfill({ status: 404 }));
    await page.goto(stage.hostPage());
    await start(page);
    await press(page, await stage.server.solution());
    await see(page, 'Retry, or reload the page.');
    await eventually(() => stage.server.rows('select 1 from scores')).toHaveLength(1);
    await page.unrouteAll();
    await page.reload();
    await see(page, 'Rank 1 of 1');
  });

  test('and its parts never need Array.from or an array’s entries, which Prototype.js and MooTools replace', () => {
    const files = ['widget.js', ...readdirSync('dist/public/widget').map((name) => `widget/${name}`)];
    expect(
      files.filter((file) =>
        /\bArray\.from\(|of [\w.]+\.entries\(\)/.test(readFileSync(`dist/public/${file}`, 'utf8')),
      ),
    ).toEqual([]);
  });

  test('works as a copy of another release, whose core the other files cannot share', async () => {
    const { url } = stage.server;
    const current = await (await fetch(`${url}/widget.js`)).text();
    const older = current.replace('slideboard/chunks/', 'slideboard/older/');
    expect(older === current, 'widget.js names its core in another way now').toBe(false);
    const copy = stage.host(older, { 'Content-Type': 'text/javascript' }, '/widget.js');
    await solveAndRank(
      await pageWith(`<script src="${copy}"></script><slideboard-daily api="${url}"></slideboard-daily>`),
    );
  });

  test('has defined the tags by the time that its import ends', async () => {
    const page = await pageWith('');
    const source = `import('${stage.server.url}/widget.js').then(() => typeof customElements.get('slideboard-daily'))`;
    expect(await page.evaluate(source)).toBe('function');
    await page.evaluate((html) => document.body.insertAdjacentHTML('beforeend', html), DAILY);
    await see(page, 'Your game is ready');
  });
});

test('an element that is moved into another document keeps its styles and its game, and so it does on the way back', async () => {
  const page = await stage.visit(`${DAILY}<iframe title="Window" width="460" height="900"></iframe>`);
  await start(page);
  await page.evaluate(() => frames[0].document.body.append(document.querySelector('slideboard-daily')));
  const frame = page.frameLocator('iframe');
  await frame.locator('.board').focus();
  await press(page, await stage.server.solution());
  await see(frame, 'Rank 1 of 1');
  expect([await widthsOf(frame, '.frame'), await widthsOf(frame, '.sheet')]).toEqual([[420], [392]]);
  await page.evaluate(() => document.body.prepend(frames[0].document.querySelector('slideboard-daily')));
  expect(await widthsOf(page, '.frame')).toEqual([420]);
});

describe('the iframe', () => {
  const framed = async (fragment, more = '') => {
    const page = await stage.tab();
    const listener =
      '<script>heard = []; addEventListener("message", ({ data }) => heard.push(data))</script>';
    const frame = `<iframe title="Game" src="${stage.server.url}/embed${fragment}" width="420" height="300" scrolling="no"></iframe>`;
    await page.goto(stage.host(`<!doctype html><title>Host</title>${listener}${frame}${more}`));
    await see(page.frameLocator('iframe'), 'Your game is ready');
    return page;
  };

  test('sends its height as WordPress and Embedly read it, and again when WordPress is ready', async () => {
    const page = await framed('#?secret=aB3xY');
    const height = Math.ceil((await page.frameLocator('iframe').locator('main').boundingBox()).height);
    const forms = [
      { message: 'height', value: height, secret: 'aB3xY' },
      JSON.stringify({ src: `${stage.server.url}/embed#?secret=aB3xY`, context: 'iframe.resize', height }),
    ];
    await eventually(() => page.evaluate(() => heard.slice(-2))).toEqual(forms);
    await page.evaluate(() => {
      heard.length = 0;
      frames[0].postMessage({ message: 'ready', secret: 'aB3xY' }, '*');
    });
    await eventually(() => page.evaluate(() => heard)).toEqual(forms);
  });

  test('grows with its result under /resize.js, which fires its events on it and heeds no other sender', async () => {
    const page = await framed('', `<script src="${stage.server.url}/resize.js" async></script>`);
    await page.evaluate(() => {
      window.ranks = [];
      document.addEventListener('slideboard-score', ({ target, detail }) =>
        window.ranks.push([target.title, detail.rank]),
      );
      postMessage({ type: 'slideboard-score', detail: { rank: 99 } }, '*');
    });
    const frame = page.frameLocator('iframe');
    const hidden = () => frame.locator('html').evaluate((root) => root.scrollHeight - innerHeight);
    await eventually(hidden).toBe(0);
    await solveAndRank(page, frame);
    await eventually(hidden).toBe(0);
    expect(await page.evaluate(() => window.ranks)).toEqual([['Game', 1]]);
  });
});

test('where there is a share sheet, the result can still be copied', async () => {
  const page = await stage.tab({ permissions: ['clipboard-read', 'clipboard-write'] });
  await page.addInitScript(() => Object.assign(navigator, { share: async () => {} }));
  await page.goto(stage.hostPage());
  await solveAndRank(page);
  await shareUnnamed(page, 'Copy');
  await see(page, 'Copied.');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('60 moves');
});

test('after a reload, the arrow keys go on with the game', async () => {
  const page = await stage.visit();
  await start(page);
  await page.reload();
  await button(page, 'Undo').waitFor();
  await page.locator('.board:focus').waitFor();
  await press(page, (await stage.server.solution())[0]);
  expect(await moveCount(page)).toBe(1);
});

test.each(['daily', 'ranking'])('<slideboard-%s> says that its league does not exist', async (name) => {
  await see(
    await stage.visit(`<slideboard-${name} league="nothing"></slideboard-${name}>`),
    'a league that does not exist',
  );
});

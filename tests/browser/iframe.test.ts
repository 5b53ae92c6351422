// The iframe on pages that restrict or restyle it.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { publisher } from '../support/publisher.ts';
import { eventually, PICTURE, press, see, start, useStage } from './stage.ts';

const stage = useStage();
const SANDBOX = 'sandbox="allow-scripts"';
const ISOLATED = { 'Cross-Origin-Embedder-Policy': 'require-corp' };

/** A page with /resize.js and a low frame. It lists the frame's events in `heard`. */
async function framed(address, { attributes = '', style = '', headers = {} } = {}) {
  const { url } = stage.server;
  const page = await stage.tab();
  const html = `<!doctype html><title>Host</title><style>${style}</style><script src="${url}/resize.js"></script>
    <script>heard = []; for (const type of ['start', 'solve', 'score', 'token'])
      addEventListener('slideboard-' + type, ({ detail }) => heard.push(detail.reason ?? type))</script>
    <iframe title="Game" src="${url}${address}" width="420" height="300" ${attributes}></iframe>`;
  await page.goto(stage.host(html, headers));
  return { page, frame: page.frameLocator('iframe'), heard: () => page.evaluate('heard') };
}

/** How much taller the game is than its frame. */
const overhang = (frame) =>
  frame.locator('html').evaluate((root) => Math.ceil(root.getBoundingClientRect().height) - innerHeight);

test('in a sandbox it takes its host token and a renewed one, and sends its height and events', async () => {
  const courier = await publisher(stage.server);
  const address = async () => `/embed?edition=courier#host-token=${await courier.token('7', 'Ada')}`;
  const { page, frame, heard } = await framed(await address(), { attributes: SANDBOX });
  await start(frame);
  await eventually(() => overhang(frame)).toBe(0);
  await stage.server.travel('2026-12-25T14:00:00Z');
  await press(page, await courier.solution());
  await eventually(heard).toEqual(['start', 'solve', 'expired']);
  const renewed = stage.server.url + (await address());
  await page.locator('iframe').evaluate((iframe, src) => iframe.setAttribute('src', src), renewed);
  await eventually(heard).toEqual(['start', 'solve', 'expired', 'score']);
  expect(await courier.ranked()).toEqual(['Ada']);
});

test.each([
  'iframe { height: auto }',
  '* { box-sizing: border-box } iframe { height: auto !important; border: 5px solid; padding: 3px }',
])('/resize.js fits it to the game under %s', async (style) => {
  const { frame } = await framed('/embed', { style });
  await see(frame, 'Start');
  await eventually(() => overhang(frame)).toBe(0);
});

test.each(['', SANDBOX])(
  'a page that requires CORP can hold <iframe %s>, with its styles and its logo',
  async (attributes) => {
    const courier = await publisher(stage.server, 'courier', { players: 'anyone' });
    const edit = (method, path, type, body) =>
      fetch(`${stage.server.url}/api/v1/editions/courier${path}`, {
        method,
        headers: { Authorization: `Bearer ${courier.editorKey}`, 'Content-Type': type },
        body,
      }).then((reply) => reply.json());
    const { id } = await edit('POST', '/pictures', 'image/png', readFileSync('site/public/icon-192.png'));
    await edit('PATCH', '', 'application/json', JSON.stringify({ look: { logo: id } }));

    const { page, frame, heard } = await framed('/embed?edition=courier', { attributes, headers: ISOLATED });
    await eventually(() => frame.locator('[part=logo]').evaluate((logo) => logo.naturalWidth)).toBe(192);
    expect(await frame.locator('body').evaluate((body) => getComputedStyle(body).margin)).toBe('0px');
    await start(frame);
    await press(page, await courier.solution());
    await eventually(heard).toEqual(['start', 'solve', 'score']);
  },
);

test.each([{}, ISOLATED])(
  "it shows another site's picture on a page with the headers %o",
  async (headers) => {
    const image = stage.host(PICTURE, { 'Content-Type': 'image/svg+xml' });
    const { frame } = await framed(`/embed?${new URLSearchParams({ image })}`, { headers });
    const loads = (_, src) =>
      Object.assign(new Image(), { src })
        .decode()
        .then(() => true);
    expect(await frame.locator('slideboard-daily[image]').evaluate(loads, image)).toBe(true);
  },
);

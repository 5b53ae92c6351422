import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sign } from 'hono/jwt';
import { expect, test } from 'vitest';
import { ADMIN_TOKEN } from '../support/live-server.ts';
import { exif, webp, webpChunk } from '../support/pictures.ts';
import { scratch } from '../support/scratch.ts';
import { card, check, find, leadersOf, NARROW, openConsole, openLeader, rename, signIn } from './console.ts';
import { button, click, eventually, moveCount, PICTURE, see, tilesOn, useStage } from './stage.ts';

const stage = useStage();
const HOSTILE = '<img src=x onerror="throw 1"> & </p>';
const PLACE = 'Secret Street 12';

async function call(token, method, path, body?) {
  const reply = await fetch(stage.server.url + (path.startsWith('/admin') ? path : `/api/v1${path}`), {
    method,
    headers: { ...(token && { Authorization: `Bearer ${token}` }), 'Content-Type': 'application/json' },
    body: body && JSON.stringify(body),
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.status === 204 ? undefined : reply.json();
}

async function startToday() {
  const [{ id }] = (await call('', 'GET', '/today?edition=courier')).puzzles;
  await call((await stage.server.client().createPlayer()).token, 'POST', `/puzzles/${id}/start`);
}

async function openStudio(options?) {
  const made = await call(ADMIN_TOKEN, 'POST', '/admin/api/editions', {
    id: 'courier',
    title: 'The Courier',
  });
  const page = await openConsole(stage, made.editorKey, options);
  await see(page, 'December 2026');
  const read = (route) => call(made.editorKey, 'GET', `/editions/courier${route}`);
  return { ...made, page, read, days: async () => (await read('/days')).days };
}

/** A picture of 900×600: `sky` has a blue upper half, `halves` is red and then blue, and `patches` differs everywhere. */
async function paint(page, kind, mimeType = 'image/jpeg') {
  const address = await page.evaluate(
    ([kind, type]) => {
      const canvas = Object.assign(document.createElement('canvas'), { width: 900, height: 600 });
      const context = canvas.getContext('2d');
      const fill = (color, ...box) => Object.assign(context, { fillStyle: color }).fillRect(...box);
      for (let at = 0; at < 216; at++)
        fill(`hsl(${(at * at * 37) % 359} 70% 50%)`, (at % 18) * 50, Math.floor(at / 18) * 50, 50, 50);
      if (kind === 'sky') for (let y = 0; y < 300; y++) fill(`hsl(210 80% ${50 + y / 10}%)`, 0, y, 900, 1);
      if (kind === 'halves')
        for (const [color, x] of [
          ['red', 0],
          ['blue', 450],
        ])
          fill(color, x, 0, 450, 600);
      return canvas.toDataURL(type);
    },
    [kind, mimeType],
  );
  return { name: kind, mimeType, buffer: Buffer.from(address.split(',')[1], 'base64') };
}

/** Adds EXIF data as a phone does: "turn me a quarter clockwise", and a GPS tag that names a place. */
function asFromPhone(file) {
  const tiff = [
    '4d4d002a00000008 0002',
    '0112 0003 00000001 00060000',
    '8825 0004 00000001 00000026 00000000',
    '0001 001c 0007 00000010 00000038 00000000',
  ];
  const exif = Buffer.concat([
    Buffer.from('Exif\0\0'),
    Buffer.from(tiff.join('').replaceAll(' ', ''), 'hex'),
    Buffer.from(PLACE),
  ]);
  const head = Buffer.from([0xff, 0xd8, 0xff, 0xe1, 0, exif.length + 2]);
  return { ...file, buffer: Buffer.concat([head, exif, file.buffer.subarray(2)]) };
}

async function drop(target, { name, mimeType, buffer }) {
  const dataTransfer = await target.page().evaluateHandle(
    ([name, type, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name, { type }));
      return transfer;
    },
    [name, mimeType, [...buffer]],
  );
  await target.dispatchEvent('drop', { dataTransfer });
}

/** A stored picture's size, and whether its corners are red or blue: top left, top right, bottom left. */
function measure(page, url) {
  return page.evaluate(async (url) => {
    const bitmap = await createImageBitmap(await (await fetch(url)).blob());
    const { width, height } = bitmap;
    const context = new OffscreenCanvas(width, height).getContext('2d');
    context.drawImage(bitmap, 0, 0);
    const color = (x, y) => (context.getImageData(x, y, 1, 1).data[0] > 128 ? 'red' : 'blue');
    return { width, height, corners: [color(9, 9), color(width - 9, 9), color(9, height - 9)] };
  }, url);
}

const day = (page, date) => button(page, new RegExp(`^${date} December`));
/** The path of a file on disk. Handing the browser this many bytes directly takes many seconds. */
function fileOfSize(bytes) {
  const path = join(scratch(), 'huge.jpg');
  writeFileSync(path, Buffer.alloc(bytes));
  return path;
}

const choose = (page, file) => page.getByLabel(/Choose (a|another) picture/).setInputFiles(file);

test('a phone’s photo that is dropped on a day is stored upright, in the board’s shape and without its place', async () => {
  const { page, days } = await openStudio();
  await drop(day(page, 28), asFromPhone(await paint(page, 'halves')));
  await page.locator('#day').getByLabel('Rows').selectOption('3');
  await page.locator('#day').getByLabel('Level').selectOption('hard');
  await page.getByLabel('Caption').fill(HOSTILE);
  await page.getByLabel('Link').fill('javascript:alert(1)');
  await click(page, 'Save this day');
  await see(page, 'The link must be an address that begins with http');
  await page.getByLabel('Link').fill('https://courier.example/story');
  await click(page, 'Save this day');
  await see(page, 'Saved 28 December 2026.');

  const [saved] = await days();
  expect(saved).toMatchObject({ date: '2026-12-28', width: 4, height: 3, difficulty: 'hard' });
  expect(saved.picture).toMatchObject({ caption: HOSTILE, link: 'https://courier.example/story' });
  expect(await measure(page, saved.picture.url)).toEqual({
    width: 600,
    height: 450,
    corners: ['red', 'red', 'blue'],
  });
  const bytes = Buffer.from(await (await fetch(stage.server.url + saved.picture.url)).arrayBuffer());
  expect([bytes.includes(PLACE), bytes.includes('Exif')]).toEqual([false, false]);
  await button(page, '28 December 2026, Planned, with a picture').waitFor();
  await check(page, 'December 2026', 'month');

  // A change of words keeps the very same picture.
  await page.keyboard.press('Enter');
  await page.locator('.cropper').waitFor();
  await page.getByLabel('Credit').fill('Ann Lee');
  await click(page, 'Save in place of the earlier plan');
  await eventually(async () => (await days())[0].picture).toEqual({ ...saved.picture, credit: 'Ann Lee' });

  await stage.server.travel('2026-12-28T12:00:00Z');
  await startToday();
  await click(page, 'Refresh');
  await click(page, /^28 December 2026, Fixed/);
  await check(page, 'Correct these words', 'fixed');
  expect(await page.getByLabel('Caption').inputValue()).toBe(HOSTILE);
  await page.getByLabel('Caption').fill('The harbour');
  await click(page, 'Correct these words');
  await see(page, 'Corrected the words');
  expect((await days())[0].picture).toMatchObject({ caption: 'The harbour', credit: 'Ann Lee' });
  await click(page, /^28 December 2026, Fixed/);
  await click(page, 'Take the picture down');
  await click(page, 'Take it down');
  await see(page, 'Took down the picture');
  expect((await days())[0].picture).toBeNull();
});

/** A picture of any size, whose left half has one colour and whose right half another. */
async function paintHalves(page, [width, height], colors, mimeType) {
  const address = await page.evaluate(
    ([width, height, colors, type]) => {
      const canvas = Object.assign(document.createElement('canvas'), { width, height });
      for (const [at, fillStyle] of colors.entries())
        Object.assign(canvas.getContext('2d'), { fillStyle }).fillRect(
          (at * width) / 2,
          0,
          width / 2,
          height,
        );
      return canvas.toDataURL(type);
    },
    [width, height, colors, mimeType],
  );
  return { name: 'halves', mimeType, buffer: Buffer.from(address.split(',')[1], 'base64') };
}

test('a WebP is stored upright, and a panorama keeps its height', async () => {
  const { page, days } = await openStudio();
  const plain = await paintHalves(page, [600, 400], ['red', 'blue'], 'image/webp');
  function turned(orientation) {
    const buffer = Buffer.from(webp(plain.buffer.subarray(12), webpChunk('EXIF', exif(orientation))));
    expect(buffer.toString('latin1', 12, 16)).toBe('VP8X');
    // The flag that says that there is Exif data.
    buffer[20] |= 0x08;
    return { ...plain, buffer };
  }
  for (const [date, file, side, corners] of [
    [27, turned(6), 400, ['red', 'red', 'blue']],
    [28, turned(8), 400, ['blue', 'blue', 'red']],
    [29, turned(2), 400, ['blue', 'red', 'blue']],
    [30, await paintHalves(page, [12_000, 600], ['red', 'blue'], 'image/png'), 600, ['red', 'blue', 'red']],
  ]) {
    await day(page, date).click();
    await choose(page, file);
    await page.locator('.cropper').waitFor();
    await click(page, 'Save this day');
    await see(page, `Saved ${date} December 2026.`);
    expect(await measure(page, (await days()).at(-1).picture.url)).toEqual({
      width: side,
      height: side,
      corners,
    });
  }
});

test('the look is previewed before it is saved, a faint logo is pointed out, and a wide one suits a link', async () => {
  const { page, read, days } = await openStudio();
  await click(page, 'Settings');
  const logo = await paintHalves(page, [400, 40], ['#111', 'transparent'], 'image/png');
  await page.getByLabel('Choose a logo').setInputFiles(logo);
  await see(page, 'Your logo is hard to see on the dark theme.');
  expect(await page.getByText('hard to see').count()).toBe(1);
  const frames = page.locator('slideboard-look-preview .frame');
  const backgrounds = () =>
    frames.evaluateAll((all) => all.map((one) => getComputedStyle(one).backgroundColor));
  expect(await backgrounds()).toEqual(['rgb(255, 254, 251)', 'rgb(25, 26, 29)']);
  await check(page, 'hard to see', 'look');

  await page.getByLabel('Background colour', { exact: true }).fill('#102a43');
  await page.getByLabel('Button that starts').fill('Off we go');
  await see(page, 'Your logo is hard to see on your background.');
  await eventually(backgrounds).toEqual(['rgb(16, 42, 67)']);
  await see(frames, 'Off we go');
  await click(page, 'Save the settings');
  await see(page, 'Saved the settings.');
  expect(await measure(page, (await read('/settings')).look.logo.url)).toMatchObject({
    width: 600,
    height: 200,
  });
  expect(await days()).toEqual([]);
});

test('a blue sky brings a warning and numbers, and its preview sends and stores nothing', async () => {
  const { page, days } = await openStudio(NARROW);
  await day(page, 18).press('ArrowDown');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Enter');
  await page.locator('h2:focus', { hasText: '26 December' }).waitFor();
  await check(page, 'Drop a picture here', 'empty-day');
  await choose(page, await paint(page, 'patches', 'image/webp'));
  const numbers = page.getByLabel('Show numbers');
  expect(await numbers.isChecked()).toBe(false);
  await choose(page, await paint(page, 'sky', 'image/png'));
  await see(page, '8 tiles look alike');
  expect(await numbers.isChecked()).toBe(true);

  const writes = [];
  page.on('request', (request) => request.method() !== 'GET' && writes.push(request.url()));
  await click(page, 'Play a preview');
  await page.locator('.tray.picture:not(.bare) .board.live').waitFor();
  const gap = (await tilesOn(page)).indexOf(0);
  await page.locator('.board').press(gap % 4 ? 'ArrowRight' : 'ArrowLeft');
  await eventually(() => moveCount(page)).toBe(1);
  await check(page, 'It counts for nothing', 'planning');
  expect(writes).toEqual([]);
  expect(await page.evaluate(() => Object.keys({ ...localStorage, ...sessionStorage }))).toEqual([
    'slideboard:studio',
  ]);
  expect(await days()).toEqual([]);

  await page.getByLabel('Zoom').fill('2');
  await page.getByLabel('Up and down').press('End');
  await eventually(() => numbers.isChecked()).toBe(false);
  const box = await page
    .locator('.cropper')
    .hover()
    .then(() => page.locator('.cropper').boundingBox());
  await page.mouse.down();
  await page.mouse.move(box.x + box.width, box.y + box.height / 2, { steps: 4 });
  await page.mouse.up();
  expect(Number(await page.getByLabel('Left to right').inputValue())).toBeCloseTo(0.25, 1);
});

test('an SVG, a damaged file and a huge one are refused, and what was typed stays', async () => {
  const { page } = await openStudio();
  const good = await paint(page, 'patches');
  await drop(day(page, 24), good);
  await see(page, '24 December 2026 can no longer be planned');
  await drop(day(page, 27), good);
  await page.getByLabel('Caption').fill('Kept');
  for (const [file, reason] of [
    [{ ...good, buffer: Buffer.from(PICTURE) }, 'such as SVG'],
    [{ ...good, buffer: good.buffer.subarray(0, 40) }, 'may be damaged'],
    [fileOfSize(25 * 1024 * 1024 + 1), 'too large'],
  ]) {
    await choose(page, file);
    await see(page, reason);
  }
  await page.getByLabel('Credit').fill('x'.repeat(121));
  await see(page, 'This has 121 characters. The most is 120.');
  await click(page, 'Back to the month');
  await click(page, '27 December 2026, Not saved');
  expect(await page.getByLabel('Caption').inputValue()).toBe('Kept');
});

test('a day that is started while its form is open is not saved, and the work moves to another day', async () => {
  const { page, days } = await openStudio();
  await click(page, 'Players');
  await see(page, 'Nobody is ranked.');
  expect(await days()).toEqual([]);
  await click(page, 'Calendar');
  await drop(day(page, 25), await paint(page, 'patches'));
  await page.getByLabel('Caption').fill('Too late');
  await startToday();
  await click(page, 'Save this day');
  await see(page, 'Someone has started the puzzle');
  await check(page, 'Your changes are not saved', 'too-late');
  await page.getByLabel('Later day').fill('2027-01-02');
  await click(page, 'Move my changes');
  await click(page, 'Save this day');
  await button(page, '2 January 2027, Planned, with a picture').click();
  expect(await page.getByLabel('Caption').inputValue()).toBe('Too late');
  await click(page, 'Clear this day');
  await click(page, 'Clear it');
  await button(page, '2 January 2027').waitFor();
});

test('clearing a day that has been started meanwhile does not claim that its board is gone', async () => {
  const { page } = await openStudio();
  await drop(day(page, 25), await paint(page, 'patches'));
  await click(page, 'Save this day');
  await click(page, /^25 December 2026, Planned/);
  await click(page, 'Clear this day');
  await startToday();
  await click(page, 'Clear it');
  await see(page, 'It keeps its board, and has no picture.');
  await button(page, '25 December 2026, Fixed').waitFor();
});

test('two editors of one day are told what the other saved, and neither loses their work', async () => {
  const { page, editorKey, days } = await openStudio();
  const colleague = await stage.open('/studio', NARROW);
  await signIn(colleague, editorKey);
  await day(colleague, 28).click();
  await colleague.locator('#day').getByLabel('Level').selectOption('hard');
  await drop(day(page, 28), await paint(page, 'patches'));
  await page.getByLabel('Caption').fill(HOSTILE);
  await click(page, 'Save this day');
  await see(page, 'Saved 28 December');
  const [{ picture }] = await days();

  await click(colleague, 'Save this day');
  await see(colleague, 'nothing was saved');
  await colleague.locator('.cropper').waitFor();
  await check(colleague, `Caption: ${HOSTILE}`, 'day-changed');
  await click(colleague, 'Save in place of the earlier plan');
  await see(colleague, 'Saved 28 December');
  expect(await days()).toMatchObject([{ difficulty: 'hard', picture }]);

  // The first editor's month is now out of date.
  await day(page, 28).click();
  await click(page, 'Clear this day');
  await click(page, 'Clear it');
  await see(page, 'Level: hard');
  expect(await days()).toHaveLength(1);

  // A picture that is cleared under an editor who is wording it is uploaded again.
  await page.locator('.cropper').waitFor();
  await page.getByLabel('Credit').fill('Ann Lee');
  await call(editorKey, 'DELETE', '/editions/courier/days/2026-12-28');
  await click(page, 'Save in place of the earlier plan');
  await see(page, 'Picture: none');
  await click(page, 'Save this day');
  await see(page, 'Saved 28 December');
  expect((await days())[0].picture).toMatchObject({ caption: HOSTILE, credit: 'Ann Lee' });
});

test('today takes a picture after a look, and a correction keeps a colleague’s', async () => {
  const { page, editorKey, days } = await openStudio();
  await call('', 'GET', '/rankings/daily?edition=courier');
  await click(page, 'Refresh');
  await drop(day(page, 25), await paint(page, 'patches'));
  await click(page, 'Save this day');
  await see(page, 'Saved 25 December');
  await startToday();
  await click(page, 'Refresh');
  await click(page, '25 December 2026, Fixed, with a picture');
  await page.getByLabel('Caption').fill('Mine');
  const { id, numbers } = (await days())[0].picture;
  const picture = { id, numbers, caption: 'Theirs', credit: 'Ann Lee' };
  await call(editorKey, 'PUT', '/editions/courier/days/2026-12-25', { picture });
  await click(page, 'Correct these words');
  await see(page, 'Caption: Theirs');
  await click(page, 'Correct these words');
  await see(page, 'Corrected the words');
  expect((await days())[0].picture).toMatchObject({ caption: 'Mine', credit: 'Ann Lee' });
});

test('a planned day that nobody opened offers no correction, and its picture can be taken down', async () => {
  const { page, days } = await openStudio();
  await drop(day(page, 26), await paint(page, 'patches'));
  await click(page, 'Save this day');
  await see(page, 'Saved 26 December');
  await stage.server.travel('2026-12-28T12:00:00Z');
  await click(page, 'Refresh');
  await day(page, 26).click();
  await check(page, 'Nobody opened it, so it has no puzzle.', 'day-unopened');
  expect(await button(page, 'Correct these words').count()).toBe(0);
  await click(page, 'Take the picture down');
  await click(page, 'Take it down');
  await see(page, 'Took down the picture of 26 December');
  expect((await days()).filter(({ picture }) => picture)).toEqual([]);
});

test('a setting that a colleague has changed too is saved only once the editor has seen theirs', async () => {
  const { page, read, editorKey } = await openStudio(NARROW);
  await click(page, 'Settings');
  await page.getByLabel('Title').fill('Mine');
  await call(editorKey, 'PATCH', '/editions/courier', {
    title: 'Theirs',
    look: { wording: { start: 'Go' } },
  });
  // A refresh shows nothing of the title, which the edit hides.
  await click(page, 'Refresh');
  await page.locator('h1', { hasText: 'Theirs' }).waitFor();
  await click(page, 'Save the settings');
  await check(page, 'Title: Theirs', 'settings-changed');
  expect([(await read('/settings')).title, await page.getByLabel('Title').inputValue()]).toEqual([
    'Theirs',
    'Mine',
  ]);
  await click(page, 'Save the settings');
  await see(page, 'Saved the settings.');
  expect(await read('/settings')).toMatchObject({ title: 'Mine', look: { wording: { start: 'Go' } } });
});

test('the settings and the look are checked and saved, and the embed code names the edition', async () => {
  const { page, read, editorKey } = await openStudio(NARROW);
  await call(editorKey, 'PATCH', '/editions/courier', { width: 5, look: { wording: { undo: 'Back' } } });
  await click(page, 'Settings');
  await page.getByLabel('Title').fill('"Courier" <b>');
  await page.getByLabel('Time zone').fill('Mars/Olympus');
  await page.getByLabel('Who is ranked').selectOption('vouched');
  await page.getByLabel('Who sees readers’ names').selectOption('public');
  await page.locator('main').getByLabel('Language').selectOption('de');
  await page.getByLabel('Button that starts').fill('Los');
  await page.getByLabel('Choose a logo').setInputFiles(await paint(page, 'sky'));
  await page.getByLabel('Background colour', { exact: true }).fill('FFF');
  const accent = page.getByLabel('Button colour', { exact: true });
  await accent.fill('#ff0');
  await check(page, '1 to 1, which is too faint', 'settings');
  await accent.fill('reddish');
  await click(page, 'Save the settings');
  await see(page, 'The button colour must be a colour, written like');
  await accent.fill('#b4360b');
  await click(page, 'Save the settings');
  await see(page, /^The time zone must be .* not "Mars\/Olympus"/);
  await page.getByLabel('Time zone').fill('Europe/Paris');
  await click(page, 'Save the settings');
  await see(page, 'Saved the settings.');
  const { look, ...settings } = await read('/settings');
  expect(settings).toMatchObject({
    title: '"Courier" <b>',
    timeZone: 'Europe/Paris',
    players: 'vouched',
    names: 'public',
    width: 5,
  });
  expect(look).toMatchObject({
    accent: '#b4360b',
    background: '#ffffff',
    lang: 'de',
    wording: { undo: 'Back', start: 'Los' },
  });
  expect(await measure(page, look.logo.url)).toMatchObject({ width: 360, height: 240 });

  await click(page, 'Embed');
  await see(page, '/embed?edition=courier" title="&quot;Courier&quot; &lt;b>"');
  await see(page, `/digest/feed?edition=courier&key=${settings.feedKey}`);
  await check(page, '<slideboard-daily edition="courier">', 'embed');
});

test('keys are replaced after a question, and a colleague signs in again without losing their work', async () => {
  const { page, editorKey, signingSecret } = await openStudio(NARROW);
  const colleague = await stage.open('/studio');
  expect((await fetch(colleague.url())).headers.get('Content-Security-Policy')).toContain(
    "frame-ancestors 'none'",
  );
  await signIn(colleague, 'a password');
  await check(colleague, 'This is not an editor key', 'studio-sign-in');
  await signIn(colleague, ` ${editorKey} `);
  await drop(day(colleague, 30), await paint(colleague, 'patches'));
  await colleague.getByLabel('Caption').fill('Half done');

  await click(page, 'Keys');
  await click(page, 'Replace the editor key');
  await click(page, 'Replace this key');
  await see(page, 'shown only this once');
  const newKey = await page.locator('.new-keys code').innerText();
  const { feedKey } = await call(newKey, 'GET', '/editions/courier/settings');
  await click(page, 'Embed');
  await see(page, `key=${feedKey}`);
  await click(page, 'Keys');
  await click(page, 'Add a new secret');
  await click(page, 'Show the secrets');
  await check(page, signingSecret, 'keys');
  await click(page, 'I have kept it');
  await click(page, 'Remove the older secret');
  await click(page, 'Remove it');
  await see(page, 'Removed the older secret.');
  for (const gone of [newKey, signingSecret]) expect(await page.content()).not.toContain(gone);

  await click(colleague, 'Save this day');
  await see(colleague, 'It may have been replaced');
  await signIn(colleague, newKey);
  await click(colleague, 'Save this day');
  await see(colleague, 'Saved 30 December 2026.');
  expect((await call(newKey, 'GET', '/editions/courier/days')).days[0].picture.caption).toBe('Half done');
});

test('an editor hides and bans anyone, but renames, exports and erases only a vouched reader', async () => {
  const { server } = stage;
  const { page, signingSecret, editorKey, days } = await openStudio();
  await call(editorKey, 'PUT', '/editions/courier/days/2026-12-25', { difficulty: 'easy' });
  await call('', 'GET', '/today?edition=courier');
  const [{ puzzleId }] = await days();
  await eventually(() => server.rows('select id from puzzles where not searched')).toEqual([]);
  const [{ solution }] = await server.rows('select solution from puzzles where id = ?', puzzleId);
  const claims = {
    iss: 'courier',
    sub: 'reader-7',
    name: '<b>Ann',
    exp: Math.floor(server.now() / 1000) + 3600,
  };
  const visitor = await server.client().createPlayer('Visitor');
  for (const token of [await sign(claims, signingSecret), visitor.token])
    await call(token, 'POST', `/puzzles/${puzzleId}/scores`, { moves: solution });
  const leaders = () => leadersOf(page);

  await click(page, 'Players');
  await openLeader(page, 'Visitor');
  await see(page, 'only the readers whom your site vouches for');
  expect(await button(page, /Rename|Erase|Export/).count()).toBe(0);
  await click(card(page), /^Hide/);
  await eventually(leaders).toEqual(['<b>Ann']);
  await click(card(page), /^Restore/);
  await eventually(leaders).toEqual(['<b>Ann', 'Visitor']);
  await click(page, 'Ban from this edition');
  await click(page, 'Ban this player');
  await see(page.locator('#banned'), 'Visitor');
  await eventually(leaders).toEqual(['<b>Ann']);
  await click(page, 'Unban');
  await see(page, 'Nobody is banned.');

  await find(page, 'reader-7');
  await click(page.locator('#search'), '<b>Ann');
  await rename(page, 'A slip of the pen that is far longer than a player’s name');
  await see(card(page), 'The editor gave them this name');
  await click(page, 'Undo');
  await eventually(leaders).toEqual(['<b>Ann', 'Visitor']);
  await eventually(() => button(page, 'Let the site name them').count()).toBe(0);
  await rename(page, 'Ann');
  await eventually(leaders).toEqual(['Ann', 'Visitor']);
  await click(page, 'Let the site name them');
  await see(page, 'when they next play');
  await check(page, 'Export their data', 'players');
  const [file] = await Promise.all([page.waitForEvent('download'), click(page, 'Export their data')]);
  expect(JSON.parse(readFileSync(await file.path(), 'utf8')).player.name).toBe('Ann');
  await click(page, 'Erase');
  await click(page, 'Erase this player');
  await see(page, 'No player was found.');
  await eventually(leaders).toEqual(['Visitor']);
});

test('an own board is pasted in any form, is judged at once, and is there after a reload', async () => {
  const { page, days } = await openStudio(NARROW);
  await day(page, 28).click();
  const field = page.getByLabel('Your own board');
  await field.fill('2 1 3/4 5 6/7 8 _');
  await see(page, 'Swap any two numbered tiles');
  await click(page, 'Save this day');
  await check(page, 'Swap any two numbered tiles', 'own-board-wrong');
  expect(await days()).toEqual([]);

  await field.fill('Monday\n1\t2\t3\t4\n5\t6\t7\t8\n9\t\t10\t11\n');
  await page.getByLabel('Par:').fill('2');
  await click(page, 'Play a preview');
  const tiles = [1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 10, 11];
  await eventually(() => tilesOn(page)).toEqual(tiles);
  await click(page, 'Save this day');
  await see(page, 'Saved 28 December 2026.');
  expect(await days()).toMatchObject([{ width: 4, height: 3, tiles, par: 2 }]);

  await page.reload();
  await page.setViewportSize({ width: 1100, height: 800 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await day(page, 28).click();
  expect(await field.inputValue()).toBe('1 2 3 4\n5 6 7 8\n9 0 10 11');
  await check(page, 'Readers get this board', 'own-board');
  await field.fill('');
  await click(page, 'Save in place of the earlier plan');
  await eventually(days).toMatchObject([{ tiles: null, par: null }]);
});

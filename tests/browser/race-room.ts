import { solutionOf } from '../support/race-client.ts';
import { click, rowsOf, see, serverOf, tilesOn } from './stage.ts';

const COUNTDOWN_MS = 3000;

export const standingsOn = (page) => rowsOf(page, '.standings tbody tr');
export const codeOn = (page) => page.locator('.invitation dd').textContent();

/** Waits until a round has been started, and lets the rest of its countdown pass at once. */
export async function skipCountdown(page) {
  await page.locator('.main .meter').waitFor();
  if (await page.locator('.countdown').count()) await serverOf(page).skip(COUNTDOWN_MS);
}

/** Waits for the tiles, and gives moves that solve them. */
export async function go(page, width = 4) {
  await skipCountdown(page);
  await page.getByRole('button', { name: 'Give up' }).waitFor();
  await page.locator('.board.live:focus').waitFor();
  const tiles = await tilesOn(page);
  return solutionOf({ width, height: tiles.length / width, tiles });
}

export async function giveUpRound(page) {
  await click(page, 'Give up');
  await click(page, 'Yes, give up');
}

export async function rename(page, name) {
  await page.getByLabel('Your name').fill(name);
  await page.keyboard.press('Enter');
  await page.locator('.people .me').getByText(name).waitFor();
}

/** A new room on the site's page, with its host in it. */
export async function hostRoom(stage, options?) {
  const page = await stage.open('/race', options);
  await click(page, 'Create a room');
  await see(page, '1 online');
  return { page, code: await codeOn(page) };
}

/** Someone who is in the room without a browser. */
export async function rival({ server }, code, name) {
  const { token } = await server.client().createPlayer(name);
  return Object.assign(await server.racer(code, { token }), { token });
}

/** The moves of each saved result, the winner's first. */
export async function savedMoves({ server }) {
  return (await server.rows('select moves from race_results order by rank')).map(({ moves }) => moves);
}

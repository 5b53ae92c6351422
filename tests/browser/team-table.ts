import { toLetters } from '../../shared/engine/move.ts';
import { solve } from '../../shared/solver/index.ts';
import { click, press, see, tilesOn } from './stage.ts';

const SMALL = { width: 3, height: 3, difficulty: 'easy' };

/** A rated player on a device of their own. `extra` moves in their daily solve lower their rating. */
export async function member(stage, name, { extra = 0, url = `${stage.server.url}/teams`, ...options } = {}) {
  const player = await stage.server.solver(name, extra);
  return { ...player, page: await deviceOf(stage, player, url, options) };
}

export async function deviceOf(stage, { id, name, token }, url, options?) {
  const page = await stage.tab(options);
  await page.addInitScript(
    ([key, value]) => localStorage.getItem(key) ?? localStorage.setItem(key, value),
    [`slideboard:${stage.server.url}:player`, JSON.stringify({ id, name, token })],
  );
  await page.goto(url);
  return page;
}

/** A game that the API has set up and started, with the players in slot order. */
export async function runningGame({ server }, names, settings, handicap?) {
  const players = [];
  for (const name of names) players.push(await server.solver(name));
  const [{ client }] = players;
  const { id } = await client.createGame({ ...SMALL, ...settings });
  for (const [at, player] of [...players.entries()].slice(1)) {
    await client.invite(id, at + 1, player.id);
    await player.client.joinGame(id);
  }
  if (handicap) await client.arrangeGame(id, { handicap });
  await client.startGame(id);
  return { id, players, url: `${server.url}/teams?game=${id}` };
}

export const shortestOf = (tiles) => toLetters(solve({ ...SMALL, tiles }).value.moves);

/** Waits for the page's turn, and makes it by keyboard: the start of a shortest solution. */
export async function takeTurn(page, most, comment?) {
  await page.locator('.board.live').focus();
  const moves = shortestOf(await tilesOn(page)).slice(0, most);
  await press(page, moves);
  await see(page, new RegExp(`^${moves.length} of ${most} moves? made`));
  if (comment) await page.getByLabel('Comment on this turn').fill(comment);
  await click(page, 'Send the turn');
  await page.locator('.board.live').waitFor({ state: 'detached' });
}

export function lineupOn(page) {
  return page
    .locator('.lineup')
    .evaluateAll((teams) =>
      teams.map((team) => [...team.querySelectorAll('.slot bdi')].map((name) => name.textContent)),
    );
}

export async function say(page, text) {
  await page.getByLabel('Message').fill(text);
  await page.keyboard.press('Enter');
  await see(page.getByRole('log'), text);
}

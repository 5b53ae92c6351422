import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { publisher } from '../support/publisher.ts';
import { button, click, eventually, press, see, start, useStage } from './stage.ts';

const EXAMPLE = 'examples/host-site.mjs';

// The example signs by the real clock.
const stage = useStage({ at: '' });

async function startHost({ signingSecret }) {
  const env = { SIGNING_SECRET: signingSecret, SLIDEBOARD_API: stage.server.url, PORT: '0' };
  const host = spawn(process.execPath, [EXAMPLE], { env });
  onTestFinished(() => void host.kill());
  return /http:\S+/.exec(String(await once(host.stdout, 'data')))[0];
}

async function logIn(page, login, password = 'puzzle') {
  await page.getByLabel('Login').fill(login);
  await page.getByLabel('Password').fill(password);
  await click(page.locator('form[action^="/login"]'), 'Log in');
}

test('the example host puts each subscriber on the ranking under their own name', async () => {
  const courier = await publisher(stage.server);
  const moves = await courier.solution();
  const page = await stage.tab();
  const address = await startHost(courier);
  await page.goto(address);
  await logIn(page, 'ada', 'wrong');
  await see(page, 'Wrong login or password');
  expect((await page.request.get(`${address}/token`)).status()).toBe(401);

  await logIn(page, 'ada');
  await button(page, 'Log out').waitFor();
  await start(page);
  await press(page, moves);
  await eventually(courier.ranked).toEqual(['Ada Lovelace']);

  await click(page, 'Log out');
  await logIn(page, 'alan');
  await button(page, 'Log out').waitFor();
  await start(page);
  // The page answers an expired token with a new one, and the solve that waited is then sent.
  const expired = await courier.token('1002', 'Alan Turing', -60);
  await page
    .locator('slideboard-daily')
    .evaluate((tag, token) => tag.setAttribute('host-token', token), expired);
  await page.locator('.board.live').focus();
  await press(page, moves);
  await eventually(courier.ranked).toEqual(['Ada Lovelace', 'Alan Turing']);
});

test("a friend's challenge opens on the example host, and outlasts the login", async () => {
  const courier = await publisher(stage.server);
  const ada = stage.server.client(await courier.token('1001', 'Ada Lovelace'));
  const { id } = await ada.getDailyPuzzle({ edition: 'courier' });
  const { challenge } = await ada.submitScore(id, { moves: await courier.solution() });
  const page = await stage.tab();
  await page.goto(`${await startHost(courier)}/?slideboard=${challenge}`);
  await logIn(page, 'alan', 'wrong');
  await see(page, 'Wrong login or password');
  await logIn(page, 'alan');
  await see(page, /Beat .Ada Lovelace/);
});

test('the example has under 100 lines', () => {
  expect(readFileSync(EXAMPLE, 'utf8').split('\n').length).toBeLessThan(100);
});

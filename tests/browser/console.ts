import { expect } from 'vitest';
import { ADMIN_TOKEN } from '../support/live-server.ts';
import { audit } from './audit.ts';
import { button, click, screenshot } from './stage.ts';

export const NARROW = { viewport: { width: 360, height: 640 } };

export async function signIn(page, key) {
  await page.getByLabel(/Editor key|ADMIN_TOKEN/).fill(key);
  await click(page, 'Sign in');
}

/** The console, signed in at the address that belongs to the key. */
export async function openConsole(stage, key, options?) {
  const page = await stage.open(key === ADMIN_TOKEN ? '/admin' : '/studio', options);
  page.on(
    'console',
    (message) => /Content Security/.test(message.text()) && stage.errors.push(message.text()),
  );
  await signIn(page, key);
  await button(page, 'Engagement').waitFor();
  return page;
}

/** Audits a screen, saves it, and checks that it is no wider than the window. */
export async function check(page, sign, name) {
  await audit(page, sign);
  await screenshot(page, `console-${name}`);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name).toBe(true);
}

export const card = (page) => page.locator('#player');
export const leadersOf = (page) => page.locator('#leaders li:has(.rank) bdi').allTextContents();
export const outcomeOf = (page) => page.locator('.outcome').innerText();
export const openLeader = (page, name) => click(page.locator('[data-list=moves]'), name);

export async function find(page, words) {
  await page.getByLabel('Name or id').fill(words);
  await click(page, 'Find');
}

export async function rename(page, name) {
  await page.getByLabel('Name', { exact: true }).fill(name);
  await click(page, 'Rename');
  await click(page, 'Rename this player');
}

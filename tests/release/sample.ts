// What the recording of a release and the tests that open it agree on.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { useStage } from '../browser/stage.ts';

const HOUR = 3_600_000;
/** Stands for the server's address, whose port differs from run to run. */
const API = 'http://api.test';

/** Far ahead, so that no Durable Object, which goes by the real time, rings a deadline of the sample. */
export const LONGEST_AGO = '2100-01-10T12:00:00Z';
export const LONG_AGO = '2100-01-25T12:00:00Z';
export const YESTERDAY = '2100-03-04T12:00:00Z';
export const TODAY = '2100-03-05T12:00:00Z';
export const LATER = '2100-03-05T15:00:00Z';
export const PRACTICE = '<slideboard-practice scramble="1 2 3/4 5 6/0 7 8"></slideboard-practice>';

export const contestTag = (token) =>
  `<slideboard-daily edition="courier" host-token="${token}"></slideboard-daily>`;

export const useOpenStage = (at) => useStage({ at, entry: 'tests/release/open-objects-worker.ts' });

/** A reply, with "now" for the instants that only say when it was asked for. */
export async function ask({ url }, { path, token }) {
  const response = await fetch(url + path, { headers: token ? { Authorization: `Bearer ${token}` } : {} });
  const isNow = (value) => typeof value === 'string' && value.startsWith(LATER.slice(0, 14));
  return {
    status: response.status,
    body: JSON.parse(await response.text(), (_, value) => (isNow(value) ? 'now' : value)),
  };
}

/** Rooms and devices go by the real time. This moves the instants of a recording up to the present. */
export function aged(value, recordedAt) {
  const shift = Date.now() - recordedAt;
  const move = (digits) => (Math.abs(digits - recordedAt) < 2 * HOUR ? Number(digits) + shift : digits);
  return JSON.parse(JSON.stringify(value).replace(/\b\d{13}\b/g, move));
}

/** Only the site's choice of language is plain text, and not JSON. */
const isPlain = (key) => key === 'slideboard:language';

export async function readStorage(page, { url }) {
  const entries = await page.evaluate(() => Object.entries(localStorage));
  return Object.fromEntries(
    entries.sort().map(([key, text]) => [key.replace(url, API), isPlain(key) ? text : JSON.parse(text)]),
  );
}

export async function writeStorage(page, { url }, storage) {
  const entries = Object.entries(storage).map(([key, value]) => [
    key.replace(API, url),
    isPlain(key) ? value : JSON.stringify(value),
  ]);
  await page.evaluate((all) => all.map(([key, text]) => localStorage.setItem(key, text)), entries);
}

const terminalFile = (folder, { url }, ending = '.json') => join(folder, encodeURIComponent(url) + ending);

export const readTerminal = (folder, server) =>
  JSON.parse(readFileSync(terminalFile(folder, server), 'utf8'));

export const writeTerminal = (folder, server, saved, ending?) =>
  writeFileSync(terminalFile(folder, server, ending), JSON.stringify(saved));

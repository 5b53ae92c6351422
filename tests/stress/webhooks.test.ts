// Days pass with no visitor, while the server is killed again and again and a receiver fails at random.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { table } from '../bench/report.ts';
import { freePort } from '../support/free-port.ts';
import { ADMIN_TOKEN } from '../support/live-server.ts';
import { webhookReceiver } from '../support/webhook-receiver.ts';
import { dice, KILLS_OVER_DAYS as KILLS, sized } from './run.ts';
import { startServer } from './server-process.ts';

const MIN_DAYS = sized(3, 30);
const HOUR = 3_600_000;
const DAY = 24 * HOUR;
/** Fewer than a delivery's ten attempts, so that every event can arrive. */
const MAX_FAILURES = 4;
const PATHS = ['/main', '/edition', '/late'];
/** The hour until which `/late` holds its events. */
const LATE_HOUR = 9;
/** No cron run comes, so the watch warns of that, and once only. */
const WARNING = '/warnings warning.raised upkeep';

const dateOf = (instant) => new Date(instant).toISOString().slice(0, 10);
const eventOf = ({ path, body }) => `${path} ${body.type} ${body.data.date ?? body.data.code}`;

/** `/silent` never answers. The others fail about half the time, in one of four ways. */
function answer(run, message, response) {
  if (message.path === '/silent') return;
  const event = eventOf(message);
  message.at = run.now;
  if (run.onMessage?.(event)) return;
  const failures = run.failures.get(event) ?? 0;
  if (failures === MAX_FAILURES || run.roll.chance(0.5)) {
    run.accepted.add(event);
    return response.writeHead(204).end();
  }
  run.failures.set(event, failures + 1);
  run.roll.pick([
    () => response.writeHead(500).end('Sorry'),
    () => response.writeHead(429).end(),
    // Nobody has a secret for this path, so to follow the redirect would count as unverified.
    () => response.writeHead(307, { Location: '/elsewhere' }).end(),
    () => response.destroy(),
  ])();
}

async function addWebhooks({ api, receiver }) {
  async function post(path, token, body) {
    const headers = { Authorization: `Bearer ${token}` };
    const reply = await fetch(api + path, { method: 'POST', headers, body: JSON.stringify(body) });
    expect(reply.status).toBe(201);
    return reply.json();
  }
  const { editorKey } = await post('/admin/api/editions', ADMIN_TOKEN, {
    id: 'courier',
    title: 'The Courier',
  });
  const settings = { method: 'PATCH', headers: { Authorization: `Bearer ${editorKey}` } };
  await (
    await fetch(`${api}/api/v1/editions/courier`, { ...settings, body: '{"width":3,"height":3}' })
  ).text();
  for (const [path, route, token, settings] of [
    ['/silent', '/admin/api/webhooks', ADMIN_TOKEN],
    ['/main', '/admin/api/webhooks', ADMIN_TOKEN],
    ['/late', '/admin/api/webhooks', ADMIN_TOKEN, { hour: LATE_HOUR }],
    ['/warnings', '/admin/api/webhooks', ADMIN_TOKEN, { topic: 'warnings' }],
    ['/edition', '/api/v1/editions/courier/webhooks', editorKey],
  ]) {
    receiver.secrets.set(path, (await post(route, token, { url: receiver.url + path, ...settings })).secret);
  }
}

/** It fails while the server is down, and the next step sets the clock again. */
async function step(run, ms) {
  run.now += ms;
  await fetch(`${run.api}/clock?now=${run.now}`).then(
    (reply) => reply.text().catch(() => {}),
    () => {},
  );
  await sleep(30);
}

/** A day that the server sleeps through has no puzzle and no event, so the clock waits for each opening's first attempt. */
async function liveThroughDay(run) {
  const date = dateOf(run.now + DAY);
  while (dateOf(run.now) < date) await step(run, run.roll.between(1, 3 * HOUR));
  const isTried = (path) =>
    run.receiver.messages.some((one) => eventOf(one) === `${path} puzzle.opened ${date}`);
  while (!run.ended && !['/main', '/edition'].every(isTried)) await step(run, 1000);
  while (run.now < Date.parse(date) + LATE_HOUR * HOUR) await step(run, run.roll.between(1, 3 * HOUR));
  while (!run.ended && !isTried('/late')) await step(run, 1000);
  run.dates.push(date);
}

/** Every other kill falls while the receiver holds a message unanswered, the first of them the warning. The rest fall anywhere. */
async function killAndRestart(run, start) {
  const roll = dice('webhook kills');
  for (let kill = 0; kill < KILLS && !run.ended; kill++) {
    let left = roll.between(2, 8);
    await new Promise((reached) => {
      run.onMessage = (event) => {
        if (kill === 0 ? event !== WARNING : --left > 0) return false;
        reached();
        return kill % 2 === 0;
      };
    });
    if (kill % 2 === 1) await sleep(roll.between(0, 300));
    await run.server.kill();
    run.onMessage = undefined;
    if (!run.ended) await start();
  }
  run.isCalm = true;
}

test(`every event arrives, signed and under one id, through ${KILLS} kills`, {
  timeout: 180_000 + KILLS * 60_000,
}, async () => {
  const env = { PORT: await freePort(), DATA_DIR: mkdtempSync(join(tmpdir(), 'slideboard-')), ADMIN_TOKEN };
  const run = { api: `http://127.0.0.1:${env.PORT}`, roll: dice('webhooks'), now: Date.now() };
  Object.assign(run, { dates: [], accepted: new Set(), failures: new Map() });
  run.receiver = await webhookReceiver((message, response) => answer(run, message, response));
  onTestFinished(async () => {
    run.ended = true;
    await run.server.kill();
    run.receiver.stop();
    rmSync(env.DATA_DIR, { recursive: true, force: true });
  });
  function start() {
    run.server = startServer(
      { ...env, DAY_TIME_ZONE: 'UTC', LOOPBACK_WEBHOOKS: 'on' },
      'tests/stress/stepped-start.ts',
    );
    return run.server.ready;
  }
  async function live() {
    while (!run.ended && (!run.isCalm || run.dates.length < MIN_DAYS)) await liveThroughDay(run);
  }

  await start();
  await step(run, 0);
  await addWebhooks(run);
  await Promise.all([killAndRestart(run, start), live()]);

  const expected = PATHS.flatMap((path) => [
    ...run.dates.map((date) => `${path} puzzle.opened ${date}`),
    ...run.dates.slice(0, -1).map((date) => `${path} puzzle.closed ${date}`),
  ]);
  expected.push(WARNING);
  const missing = () => expected.filter((event) => !run.accepted.has(event));
  // Four failures are over within three hours.
  for (let steps = 0; steps < 1000 && missing().length > 0; steps++)
    await step(run, steps < 40 ? HOUR / 4 : 1000);
  expect(missing()).toEqual([]);

  const { messages, unverified } = run.receiver;
  expect(unverified).toEqual([]);
  // A warning about a webhook is sent for each that fails, so its code does not tell them apart.
  const heard = messages.filter(({ path, body }) => path !== '/silent' && body.data.code !== 'webhook');
  const heldUntil = ({ type, data }) =>
    Date.parse(data.date) + (type === 'puzzle.closed' ? DAY : 0) + LATE_HOUR * HOUR;
  expect(heard.filter(({ path, body, at }) => path === '/late' && at < heldUntil(body))).toEqual([]);
  const distinct = (name) => new Set(heard.map(name)).size;
  const events = distinct(eventOf);
  expect([distinct(({ id }) => id), distinct((one) => `${eventOf(one)} ${one.id}`)]).toEqual([
    events,
    events,
  ]);
  expect(heard.length - events).toBeGreaterThanOrEqual(KILLS / 2);
  expect(messages.length, 'the silent receiver was called too').toBeGreaterThan(heard.length);
  const failures = [...run.failures.values()].reduce((sum, count) => sum + count, 0);
  table(
    'Webhooks',
    ['kills', 'days', 'events due', 'of them missing', 'requests', 'failed by the receiver', 'unverified'],
    [[KILLS, run.dates.length, expected.length, missing().length, heard.length, failures, unverified.length]],
  );
});

// Days pass in a contest and in `mini`, with merges, erasures, editions that come and go, and the hourly jobs,
// while the server is killed again and again.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sign } from 'hono/jwt';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../cli/local/server.ts';
import { bundleWorker } from '../../scripts/build/worker.ts';
import { createClient } from '../../shared/client/index.ts';
import { WIN_DAYS } from '../../shared/contract/edition-limits.ts';
import { table } from '../bench/report.ts';
import { newAuthenticator } from '../support/authenticator.ts';
import { bothCounts } from '../support/derived-rows.ts';
import { dump } from '../support/dump.ts';
import { freePort } from '../support/free-port.ts';
import { ADMIN_TOKEN } from '../support/live-server.ts';
import { padded } from '../support/moves.ts';
import { webpText } from '../support/pictures.ts';
import { solutionOf } from '../support/race-client.ts';
import { dice, KILLS_OVER_DAYS as KILLS, sized } from './run.ts';
import { startServer } from './server-process.ts';

const MIN_DAYS = sized(5, 22);
const DAY = 86_400_000;
const READERS = 6;
const KEEPERS = 3;
/** Only named in a passkey's signature. Nothing connects to it. */
const OLD_ADDRESS = 'https://old.example';

/** Calls again until there is an answer. */
async function insist(run, call) {
  for (;;) {
    try {
      const reply = await call();
      run.answers++;
      return reply;
    } catch (error) {
      if (![0, 429, 503].includes(error.status) || run.ended) throw error;
      run.retries++;
      await sleep(200);
    }
  }
}

/** For the routes that the client lacks. A refusal is thrown with its status, and no answer with 0. */
async function send(run, method, path, token?, body?) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const request = { method, headers, body: typeof body === 'object' ? JSON.stringify(body) : body };
  const [status, text] = await fetch(run.api + path, request)
    .then(async (reply) => [reply.status, await reply.text()])
    .catch(() => [0, 'No answer.']);
  if (status < 200 || status >= 300) throw Object.assign(new Error(`${method} ${path}: ${text}`), { status });
  return text.startsWith('{') ? JSON.parse(text) : text;
}

const edit = (run, method, path, body?) =>
  insist(run, () => send(run, method, `/api/v1/editions/prize${path}`, run.editorKey, body));

function credit(run, edition, id, points) {
  run.points[edition].set(id, (run.points[edition].get(id) ?? 0) + points);
}

async function readerOf(run, sub) {
  const claims = { iss: 'prize', sub, ref: `crm-${sub}`, exp: Math.floor((run.now + DAY) / 1000) };
  return createClient({ api: run.api, token: await sign(claims, run.signingSecret) });
}

/** For a call whose first try may have been stored, and is then refused with `status`. */
const unless = (status, call) => () =>
  call().catch((error) => (error.status === status ? undefined : Promise.reject(error)));

/** A reader gives up, finishes unranked, or solves. Some who solve have their score hidden. */
async function enterContest(run, day, sub) {
  const client = await readerOf(run, sub);
  const { puzzles, player } = await insist(run, () => client.getToday({ edition: 'prize' }));
  const [puzzle] = puzzles;
  const { tiles } = await insist(run, () => client.startPuzzle(puzzle.id));
  Object.assign(day, { puzzle, started: day.started + 1 });
  const moves = solutionOf({ ...puzzle, tiles });
  const fate = dice(`${day.number} ${sub}`).pick(['gives up', 'finishes', 'is hidden', 'ranks', 'ranks']);
  if (fate === 'finishes') {
    await insist(run, () => client.finishPuzzle(puzzle.id, { moves }));
    day.finishedUnranked++;
  }
  if (fate === 'gives up' || fate === 'finishes') return;

  const first = await insist(run, () => client.submitScore(puzzle.id, { moves: padded(moves, 4 + 2 * sub) }));
  expect((await insist(run, () => client.submitScore(puzzle.id, { moves }))).best).toEqual(first.best);
  if (fate === 'is hidden') {
    const [{ id }] = (await edit(run, 'GET', `/players/${player.id}/scores`)).scores;
    return edit(run, 'PATCH', `/players/${player.id}/scores/${id}`, { hidden: true });
  }
  day.entrants.push(player.id);
  credit(run, 'prize', player.id, first.points);
}

async function solveAsGuest(run, extra = 0) {
  const client = createClient({ api: run.api });
  const { id } = await insist(run, () => client.createPlayer());
  const puzzle = await insist(run, () => client.getDailyPuzzle({ edition: 'mini' }));
  const moves = padded(solutionOf(puzzle), extra);
  const { points, challenge } = await insist(run, () => client.submitScore(puzzle.id, { moves }));
  return { client, id, points, challenge };
}

/** A code or a challenge works once, so after a lost answer the whole exchange begins again. */
const untilSignedIn = (run, exchange) =>
  insist(run, () =>
    exchange().catch((error) => Promise.reject(error.status === 401 ? { status: 0 } : error)),
  );

/** The keeper plays as a guest on a new device, signs in there by a link, and brings the guest along. */
async function playAndMerge(run, keeper) {
  const guest = await solveAsGuest(run, 2 * dice(`${run.days.length} ${keeper.number}`).below(30));
  // This friend must pass to the keeper.
  const friend = createClient({ api: run.api });
  keeper.friends.push((await insist(run, () => friend.createPlayer())).id);
  await insist(run, () => friend.addFriend(guest.challenge));
  const session = await untilSignedIn(run, async () =>
    keeper.client.signInByLink((await keeper.client.createLink()).code),
  );
  keeper.client = createClient({ api: run.api, token: session.token });
  await insist(run, () => keeper.client.mergePlayer(guest.client.token));
  credit(run, 'mini', keeper.id, guest.points);
  keeper.points.push(guest.points);
}

/**
 * Whether or not the answer to the new passkey arrives, the player ends up signed in with it, by way of
 * another address too, and then leaves for good.
 */
async function makePasskeyAndLeave(run) {
  const { client, id } = await solveAsGuest(run);
  const key = newAuthenticator(run.api);
  const post = (path, token?, body?) => send(run, 'POST', `/api/v1${path}`, token, body);
  const signIn = async () =>
    post('/sessions/passkey', undefined, key.get(await post('/sessions/passkey/options')));
  const register = async () =>
    post(
      '/players/me/passkeys',
      client.token,
      key.create(await post('/players/me/passkeys/options', client.token)),
    );
  const session = await untilSignedIn(run, () =>
    signIn().catch((error) => (error.status === 401 ? register().then(signIn) : Promise.reject(error))),
  );
  expect(session.id).toBe(id);
  const relayed = await untilSignedIn(run, async () =>
    post(
      '/sessions/passkey',
      undefined,
      key.get(await post('/sessions/passkey/options'), OLD_ADDRESS, OLD_ADDRESS),
    ),
  );
  expect(relayed.id).toBe(id);
  await insist(
    run,
    unless(404, () => send(run, 'DELETE', `/admin/api/players/${id}`, ADMIN_TOKEN)),
  );
}

/** An edition gets a picture and a keeper's solve, is exported, and is deleted. The hourly job must finish that. */
async function publishAndLeave(run) {
  const id = `brief-${run.days.length}`;
  const call = (method, path, body?) => insist(run, () => send(run, method, path, ADMIN_TOKEN, body));
  await insist(
    run,
    unless(409, () => send(run, 'POST', '/admin/api/editions', ADMIN_TOKEN, { id, title: id })),
  );
  await call('PATCH', `/api/v1/editions/${id}`, { width: 3, height: 3 });
  const picture = await call('POST', `/api/v1/editions/${id}/pictures`, webpText(id));
  const [{ client }] = run.keepers.slice(-1);
  const puzzle = await insist(run, () => client.getDailyPuzzle({ edition: id }));
  const moves = solutionOf(puzzle);
  await insist(run, () => client.submitScore(puzzle.id, { moves }));
  expect((await call('GET', `/api/v1/editions/${id}/export`)).lists).toMatchObject({
    plays: [{ puzzleId: puzzle.id, scores: [{ moves }] }],
    pictures: [{ id: picture.id }],
  });
  await call('DELETE', `/admin/api/editions/${id}`);
  run.deletedPictures.push(picture.id);
}

async function moveTo(run, instant) {
  run.now = instant;
  await insist(run, () => send(run, 'GET', `/clock?now=${instant}`));
  run.onUpkeep?.();
  await insist(run, () => send(run, 'GET', '/upkeep'));
}

async function liveThroughDay(run) {
  const date = new Date(run.now + DAY).toISOString().slice(0, 10);
  const day = { date, number: run.days.length, started: 0, finishedUnranked: 0, entrants: [] };
  const { id } = await edit(run, 'POST', '/pictures', webpText(date));
  await edit(run, 'PUT', `/days/${date}`, { picture: { id, caption: date } });
  await moveTo(run, run.now + DAY);
  await Promise.all([
    ...Array.from({ length: READERS }, (_, sub) => enterContest(run, day, sub)),
    ...run.keepers.map((keeper) => playAndMerge(run, keeper)),
    makePasskeyAndLeave(run),
    publishAndLeave(run),
  ]);
  run.days.push(day);
}

/** Every other kill falls in the hourly jobs, and the rest among the players' calls. */
async function killAndRestart(run, start) {
  const roll = dice('day kills');
  for (let kill = 0; kill < KILLS && !run.ended; kill++) {
    const answers = run.answers + roll.between(5, 60);
    if (kill % 2 === 0) await new Promise((began) => Object.assign(run, { onUpkeep: began }));
    else while (!run.ended && run.answers < answers) await sleep(2);
    await sleep(roll.between(0, 40));
    await run.server.kill();
    if (!run.ended) await start();
  }
  run.isCalm = true;
}

async function expectAsTold(run) {
  const client = createClient({ api: run.api });
  for (const [edition, told] of Object.entries(run.points)) {
    const { entries } = await client.getRanking('all-time', { edition, around: 'nobody' });
    expect(new Map(entries.map(({ player, points }) => [player.id, points])), edition).toEqual(told);
  }
  const rated = (await client.getRanking('rating', { edition: 'mini', around: 'nobody' })).entries;
  for (const { id, client: own, friends, points } of run.keepers) {
    const last = points.slice(-20);
    const rating = Math.round((10 * last.reduce((sum, one) => sum + one)) / last.length) / 10;
    expect(rated.find(({ player }) => player.id === id).rating).toBe(rating);
    expect((await own.getFriends()).friends.map((friend) => friend.id).sort()).toEqual(friends.toSorted());
  }
  const wins = new Map();
  for (let sub = 0; sub < READERS; sub++) {
    const { player } = await (await readerOf(run, sub)).getToday({ edition: 'prize' });
    for (const { date } of player.wins) wins.set(date, player.id);
  }
  const counted = (await edit(run, 'GET', '/engagement?days=366')).days;
  const inMini = (await send(run, 'GET', '/admin/api/engagement?edition=mini&days=366', ADMIN_TOKEN)).days;
  for (const { date, puzzle, started, finishedUnranked, entrants } of run.days) {
    expect(puzzle.picture.caption).toBe(date);
    const draw = await client.getDraw(puzzle.id);
    expect([draw.hash, (await client.getEntrants(puzzle.id)).entrants], date).toEqual([
      puzzle.contest.drawHash,
      entrants.toSorted(),
    ]);
    if (Date.parse(date) > run.now - WIN_DAYS * DAY) expect(wins.get(date), date).toBe(draw.winner?.id);
    const ranking = await client.getRanking('daily', { edition: 'prize', date });
    expect(ranking, date).toMatchObject({ total: entrants.length });
    const finished = entrants.length + finishedUnranked;
    expect(counted).toContainEqual(expect.objectContaining({ date, started, finished, finishedUnranked }));
    expect(inMini).toContainEqual(expect.objectContaining({ date, finished: KEEPERS }));
  }
}

/** Reads the stopped server's own storage. */
async function expectDeletedEditionsGone(run, dataDir) {
  const reader = await serve({ script: await bundleWorker('tests/stress/stepped-worker.ts'), dataDir });
  onTestFinished(reader.stop);
  const rows = async (sql) => (await reader.db.prepare(sql).all()).results;
  expect((await dump({ rows })).sql).not.toContain('brief-');
  const { keys } = await (await reader.runtime.getKVNamespace('PICTURES')).list();
  expect(keys.filter(({ name }) => run.deletedPictures.includes(name))).toEqual([]);
  expect(keys.length).toBeGreaterThan(0);
  const { stored, counted } = await bothCounts(rows);
  expect(stored).toEqual(counted);
}

test(`contests, merges, ratings, deletions, engagement and thinning come out as told, through ${KILLS} kills`, {
  timeout: 180_000 + KILLS * 60_000,
}, async () => {
  const env = { PORT: await freePort(), DATA_DIR: mkdtempSync(join(tmpdir(), 'slideboard-')), ADMIN_TOKEN };
  const run = { api: `http://localhost:${env.PORT}`, answers: 0, retries: 0, days: [], keepers: [] };
  run.deletedPictures = [];
  run.points = { prize: new Map(), mini: new Map() };
  // Noon of a day that is still to come, since the server's health check has seen the real one.
  run.now = Math.floor(Date.now() / DAY) * DAY + 1.5 * DAY;
  onTestFinished(async () => {
    run.ended = true;
    await run.server.kill();
    rmSync(env.DATA_DIR, { recursive: true, force: true });
  });
  async function start() {
    run.server = startServer(
      { ...env, DAY_TIME_ZONE: 'UTC', KEEP_DAYS: '1', ADDRESSES: OLD_ADDRESS },
      'tests/stress/stepped-start.ts',
    );
    await run.server.ready;
    await send(run, 'GET', `/clock?now=${run.now}`);
  }
  async function live() {
    while (!run.isCalm || run.days.length < MIN_DAYS) await liveThroughDay(run);
  }

  await start();
  Object.assign(
    run,
    await send(run, 'POST', '/admin/api/editions', ADMIN_TOKEN, { id: 'prize', title: 'Prize' }),
  );
  await edit(run, 'PATCH', '', { width: 3, height: 3, players: 'vouched', contest: true });
  for (let keeper = 0; keeper < KEEPERS; keeper++) {
    const client = createClient({ api: run.api });
    run.keepers.push({
      client,
      id: (await client.createPlayer()).id,
      number: keeper,
      friends: [],
      points: [],
    });
  }
  await Promise.all([killAndRestart(run, start), live()]);

  for (let day = 0; day < 4; day++) await moveTo(run, run.now + DAY);
  await expectAsTold(run);
  await run.server.kill();
  await expectDeletedEditionsGone(run, env.DATA_DIR);
  expect(run.retries).toBeGreaterThanOrEqual(KILLS);
  table(
    'Days',
    ['kills', 'days', 'calls answered', 'tries with no answer'],
    [[KILLS, run.days.length, run.answers, run.retries]],
  );
});

// The Worker of 1.1.0 lives through some days and thins them. This one then starts on the same folder.
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createClient } from '../../shared/client/index.ts';
import { dice } from '../stress/run.ts';
import { startServer } from '../stress/server-process.ts';
import { newAuthenticator } from '../support/authenticator.ts';
import { freePort } from '../support/free-port.ts';
import { ADMIN_TOKEN } from '../support/live-server.ts';
import { padded } from '../support/moves.ts';
import { publisher } from '../support/publisher.ts';
import { solutionOf } from '../support/race-client.ts';
import { webhookReceiver } from '../support/webhook-receiver.ts';
import { packRelease } from './packages.ts';

/** A week and a month end after the second. The third is left half thinned, and the fourth whole. */
const DATES = ['2100-01-30', '2100-01-31', '2100-02-01', '2100-02-02'];
const NAMES = ['Ada', 'Ben', 'Cy', 'Di', 'Eve', 'Fay'];
const PATIENCE = { timeout: 30_000 };

/** One installation, which any release can serve, on a clock that the test steps. */
async function newInstallation() {
  const env = { PORT: await freePort(), DATA_DIR: mkdtempSync(join(tmpdir(), 'slideboard-')), ADMIN_TOKEN };
  const url = `http://localhost:${env.PORT}`;
  let [server, now] = [null, 0];
  onTestFinished(() => server?.kill());
  const site = {
    url,
    now: () => now,
    client: (token?) => createClient({ api: url, token }),
    async send(method, path, token?, body?) {
      const headers = token ? { Authorization: `Bearer ${token}` } : {};
      const reply = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
      const text = await reply.text();
      expect(reply.ok, `${path}: ${text}`).toBe(true);
      return text.startsWith('{') ? JSON.parse(text) : text;
    },
    travel(instant) {
      now = new Date(instant).getTime();
      return site.send('GET', `/clock?now=${now}`);
    },
    upkeep: () => site.send('GET', '/upkeep'),
    async serve(source, vars = {}) {
      await server?.kill();
      const settings = { ...env, DAY_TIME_ZONE: 'UTC', LOOPBACK_WEBHOOKS: 'on', ...vars };
      server = startServer(settings, 'tests/stress/stepped-start.ts', source);
      await server.ready;
      await site.travel(now);
    },
  };
  return site;
}

/** Timed and untimed solves, ties and improvements, in a league and an edition. */
async function playDays(site, courier) {
  const roll = dice('upgrade');
  const players = [];
  for (const name of NAMES) {
    const client = site.client();
    players.push({ ...(await client.createPlayer(name)), client });
  }
  const { id: league } = await players[0].client.createLeague('Club');
  for (const date of DATES) {
    await site.travel(`${date}T09:00:00Z`);
    for (const query of [{ difficulty: 'easy' }, { edition: 'courier' }]) {
      const puzzle = await site.client().getDailyPuzzle(query);
      const solution = solutionOf(puzzle);
      for (const [at, player] of players.entries()) {
        const client = query.edition
          ? site.client(await courier.token(player.name, player.name))
          : player.client;
        if (at > 0) await client.startPuzzle(puzzle.id);
        for (const extra of [roll.pick([10, 40]), roll.pick([0, 10, 60])]) {
          await site.travel(site.now() + roll.between(10_000, 90_000));
          const inLeague = at < 3 && !query.edition;
          await client.submitScore(puzzle.id, {
            moves: padded(solution, extra),
            ...(inLeague && { league }),
          });
        }
      }
    }
  }
  await site.send('PATCH', `/admin/api/players/${players[5].id}`, ADMIN_TOKEN, { banned: true });
  return { players, league };
}

/** Each ranking of those days, and each player's totals. */
async function readRankings(site, { editorKey }, { players, league }) {
  const answers = {};
  for (const date of DATES)
    for (const scope of ['', `&league=${league}`, '&edition=courier'])
      for (const kind of ['daily?by=moves', 'daily?by=time', 'weekly?', 'monthly?', 'all-time?']) {
        const level = kind.startsWith('daily') && !scope.includes('edition') ? '&difficulty=easy' : '';
        const path = `/api/v1/rankings/${kind}&date=${date}&around=nobody${scope}${level}`;
        const { total, entries } = await site.send(
          'GET',
          path,
          scope.includes('edition') ? editorKey : undefined,
        );
        const lines = entries.map(({ rank, player, moveCount, timeMs, points }) =>
          [rank, player.name, kind.endsWith('time') ? timeMs : (moveCount ?? points)].join(' '),
        );
        answers[path] = { total, lines: lines.sort() };
      }
  for (const { id, name } of players.slice(0, 5)) {
    const { solved, longestStreak, bests, history } = await site.send('GET', `/api/v1/players/${id}`);
    const days = history.map(({ puzzleId, moveCount, timeMs, points }) => [
      puzzleId,
      moveCount,
      timeMs,
      points,
    ]);
    answers[name] = { solved, longestStreak, bests, days };
  }
  return answers;
}

test('all that 1.1.0 stored opens whole: thinned days, pictures, a passkey and the objects', async () => {
  const { source } = await packRelease('1.1.0');
  const receiver = await webhookReceiver((_, response) => response.writeHead(204).end());
  onTestFinished(receiver.stop);
  const site = await newInstallation();
  await site.serve(source);
  await site.travel('2100-01-29T12:00:00Z');
  const courier = await publisher(site);
  const picture = await courier.upload('card.png');
  await courier.plan(DATES[0], { picture: { id: picture.id } });
  const story = await playDays(site, courier);
  const [ada, ben, cy] = story.players;
  await site.travel('2100-02-10T12:00:00Z');
  await site.upkeep();
  const before = await readRankings(site, courier, story);
  expect(Object.values(before).filter(({ total, solved }) => !total && !solved)).toEqual([]);

  const key = newAuthenticator(site.url);
  const options = await site.send('POST', '/api/v1/players/me/passkeys/options', cy.token);
  await site.send('POST', '/api/v1/players/me/passkeys', cy.token, key.create(options));
  const hook = await site.send('POST', '/admin/api/webhooks', ADMIN_TOKEN, { url: `${receiver.url}/days` });
  receiver.secrets.set('/days', hook.secret);

  // So few writes a day that it stops in the middle of a date.
  await site.serve(source, { KEEP_DAYS: '1', THINNING_WRITES_A_DAY: '100' });
  const isThinned = async (date) =>
    (await site.client().getRanking('daily', { date, difficulty: 'easy', around: 'nobody' })).thinned;
  for (let days = 0; days < 100 && !(await isThinned(DATES[2])); days++) {
    await site.travel(site.now() + 86_400_000);
    await site.upkeep();
  }
  expect([await isThinned(DATES[2]), !!(await isThinned(DATES[3]))]).toEqual([true, false]);
  const room = await ada.client.createRoom({ width: 5, height: 3 });

  await site.serve('.');
  expect((await ada.client.getRoom(room.code)).settings).toMatchObject({ width: 5, height: 3 });
  // Only its object can send this, as the hourly job has not yet woken it.
  await site.travel(site.now() + 86_400_000);
  const today = new Date(site.now()).toISOString().slice(0, 10);
  async function heardASecondLater() {
    await site.travel(site.now() + 1000);
    return receiver.messages.map(({ id }) => id);
  }
  await expect.poll(heardASecondLater, PATIENCE).toContain(`msg_${hook.id}_opened_${today}`);
  expect(receiver.unverified).toEqual([]);

  expect(await readRankings(site, courier, story)).toEqual(before);
  await site.travel('2100-06-01T12:00:00Z');
  for (let hour = 0; hour < 3; hour++) await site.upkeep();
  expect(await readRankings(site, courier, story), 'once every day is packed').toEqual(before);
  const replay = await site.send('GET', `/api/v1/puzzles/${DATES[3]}-easy/scores/${ben.id}`);
  expect(replay.moves).toMatch(/^[UDLR]+$/);

  const served = await fetch(`${site.url}/pictures/${picture.id}`);
  expect([served.status, served.headers.get('Content-Type')]).toEqual([200, 'image/png']);
  const assertion = key.get(await site.send('POST', '/api/v1/sessions/passkey/options'));
  expect((await site.send('POST', '/api/v1/sessions/passkey', undefined, assertion)).id).toBe(cy.id);
});

// `npm run record`: uses every part of the product, and saves what that stored as this version's fixtures.

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { giveUpRound, go } from '../browser/race-room.ts';
import { click, press, see, start, tilesOn } from '../browser/stage.ts';
import { deviceOf, shortestOf } from '../browser/team-table.ts';
import { arrows, inTerminal, launch, user } from '../cli/command.ts';
import { SCORE_ID } from '../support/derived-rows.ts';
import { dump } from '../support/dump.ts';
import { ADMIN_TOKEN } from '../support/live-server.ts';
import { padded } from '../support/moves.ts';
import { solutionOf } from '../support/race-client.ts';
import { JUDGE_PLAYERS } from '../support/trust.ts';
import { beginEditions, continueEditions } from './editions-story.ts';
import { assertUnrecorded, writeRelease } from './fixtures.ts';
import { migrationDigests, publicNames, socketSchemas } from './names.ts';
import { ask, LATER, PRACTICE, readStorage, readTerminal, TODAY, useOpenStage, YESTERDAY } from './sample.ts';

assertUnrecorded(manifest.version);

const stage = useOpenStage(YESTERDAY);

async function moderate(path, change) {
  const headers = { Authorization: `Bearer ${ADMIN_TOKEN}` };
  const reply = await fetch(`${stage.server.url}/admin/api${path}`, {
    method: 'PATCH',
    headers,
    body: JSON.stringify(change),
  });
  expect(reply.ok).toBe(true);
}

/** Two days of solves, with a league, a tie, an improvement, a hidden score, a ban and a friendship. */
async function playDailies() {
  const { server } = stage;
  const ben = await server.solver("O'Neil", 10);
  const { id: league } = await ben.client.createLeague('Chess club');
  const [cy, di, cheat] = [
    await server.solver('李明', 10, { league }),
    await server.solver('👨‍👩‍👧', 40, { league }),
    await server.solver('Cheat'),
  ];
  await ben.client.removeMember(league, di.id);
  await moderate(`/players/${cheat.id}`, { banned: true });
  const [{ challenge: late }] = (await ben.client.getToday()).player.results;
  await server.travel(TODAY);
  const solve = async (extra) =>
    cy.client.submitScore(`${server.today()}-normal`, {
      moves: await server.solution('normal', extra),
      league,
    });
  const { challenge } = await solve(30);
  for (const extra of [20, 0]) await solve(extra);
  const [best] = await server.rows(
    `select ${SCORE_ID} from scores where player_id = ? order by move_count`,
    cy.id,
  );
  await moderate(`/players/${cy.id}/scores/${best.id}`, { hidden: true });
  await di.client.addFriend(challenge);
  return { players: [ben, cy, di], league, late };
}

/** In `mini`, where they disturb no other ranking: a player with a rating, and one who is set apart. */
async function rateAndSetApart() {
  const { server } = stage;
  const [regular, program] = [server.client(), server.client()];
  await regular.createPlayer('Regular');
  await moderate(`/players/${(await program.createPlayer('Program')).id}`, { setApart: true });
  for (let daysAgo = 5; daysAgo > 0; daysAgo--) {
    await server.travel(new Date(Date.parse(YESTERDAY) - daysAgo * 86_400_000).toISOString());
    const puzzle = await regular.getDailyPuzzle({ edition: 'mini' });
    for (const client of [regular, program])
      await client.submitScore(puzzle.id, { moves: padded(solutionOf(puzzle), 4 * daysAgo) });
  }
}

/** On our own pages, leaves a language chosen, yesterday's challenge half played, and today's met. */
async function followChallenges(late) {
  const { server } = stage;
  const mum = await server.solver('Mum', 4, { difficulty: 'hard' });
  const [{ challenge }] = (await mum.client.getToday()).player.results;
  const page = await stage.tab();
  await page.goto(`${server.url}/play?slideboard=${challenge}`);
  await start(page);
  await press(page, await server.solution('hard'));
  await see(page, /You beat .Mum/);
  await page.goto(`${server.url}/play?slideboard=${late}`);
  await start(page);
  const [{ solution }] = await server.rows(
    'select solution from puzzles where id = ?',
    `${YESTERDAY.slice(0, 10)}-normal`,
  );
  await press(page, solution.slice(0, 7));
  await click(page, 'Menu');
  await Promise.all([page.waitForEvent('load'), page.locator('#language').selectOption('de')]);
  const storage = await readStorage(page, server);
  await page.close();
  return { storage, challenge, late };
}

/** One game in each status. */
async function playTeamGames([ben, cy, di]) {
  const create = async (teamSizes) =>
    (await ben.client.createGame({ teamSizes, width: 3, height: 3, movesPerTurn: 2 })).id;
  const [setup, running, finished] = [await create([2, 2]), await create([1, 2]), await create([3])];
  await ben.client.invite(setup, 2, cy.id);
  const { code } = (await ben.client.invite(setup, 3)).teams[1].slots[0].invitation;
  await ben.client.openOffer(setup, { slots: 1, minRating: 30, comment: 'At lunch' });
  await ben.client.arrangeGame(running, { handicap: { team: 2, moves: 3 } });
  for (const id of [running, finished]) {
    for (const [at, guest] of [cy, di].entries()) {
      await ben.client.invite(id, at + 2, guest.id);
      await guest.client.joinGame(id);
    }
    const { scramble } = await ben.client.startGame(id);
    await ben.client.playTurn(id, {
      number: 1,
      moves: shortestOf(scramble).slice(0, 2),
      comment: 'Corners first',
    });
    await cy.client.sendMessage(id, { text: 'Our plan', to: 'team' });
    await di.client.sendMessage(id, { text: 'Good luck' });
  }
  await di.client.resignGame(finished);
  return { setup, running, finished, code };
}

/** Leaves a daily solved, one half played and one unsent, a practice record, and a race in mid-round. */
async function playInBrowser(rival) {
  const { server } = stage;
  const page = await stage.visit();
  await start(page);
  await press(page, await server.solution());
  await see(page, 'Rank 1 of 2');
  await click(page, 'Hard');
  await start(page);
  await press(page, (await server.solution('hard')).slice(0, 9));

  await page.goto(stage.hostPage(PRACTICE));
  await start(page);
  await press(page, 'UDRR');
  await click(page, 'Try again');
  await start(page);
  await press(page, 'R');

  const { code } = await rival.client.createRoom({ width: 3, height: 3, timeLimitSeconds: 3600 });
  const host = await server.racer(code, rival);
  await page.goto(stage.hostPage(`<slideboard-race room="${code}"></slideboard-race>`));
  await click(page, 'Join the race');
  await host.sees(({ online }) => online === 2);
  host.send({ type: 'start' });
  await go(page, 3);
  host.move(solutionOf((await host.sees(({ state }) => state === 'playing')).round));
  await giveUpRound(page);
  const { raceId } = (await host.sees(({ round }) => round.raceId)).round;
  host.send({ type: 'start' });
  await host.sees(({ round }) => round.number === 2 && round.tiles);
  await press(page, (await go(page, 3)).slice(0, 3));
  host.giveUp();
  const storageOfRoom = async () => (await fetch(`${server.url}/room-storage/${code}`)).json();
  await expect
    .poll(async () => JSON.stringify(await storageOfRoom()), { timeout: 30_000 })
    .toMatch(/gave_up.*"moves":"\w{3}"/);
  const room = { code, storage: await storageOfRoom() };

  await page.route('**/scores', (route) => route.abort());
  await page.goto(stage.hostPage());
  await click(page, 'Easy');
  await start(page);
  await press(page, await server.solution('easy'));
  await see(page, 'Your solve is waiting');
  const storage = await readStorage(page, server);
  await page.close();
  host.close();
  return { storage, room, raceId };
}

/** Leaves a turn of the running team game unsent, on its player's device. */
async function draftTurn(player, game) {
  const page = await deviceOf(stage, player, `${stage.server.url}/teams?game=${game}`);
  await page.locator('.board.live').focus();
  await press(page, shortestOf(await tilesOn(page))[0]);
  await page.getByLabel('Comment on this turn').fill('Half a thought');
  return readStorage(page, stage.server).finally(() => page.close());
}

/** Leaves a game half played, and a solve unsent. */
async function playInTerminal() {
  const { server } = stage;
  const args = ['daily', '--api', server.url];
  const terminal = inTerminal([...args, '--name', 'Terry', '--difficulty', 'hard']);
  await terminal.shows('Press Enter');
  terminal.type(`\r${arrows((await server.solution('hard')).slice(0, 5))}`);
  await terminal.shows('5 moves');
  terminal.type('q');
  await terminal.ended;

  const moves = await server.solution('easy');
  const { child, output, ended } = launch([...args, '--difficulty', 'easy']);
  await expect.poll(() => output.stdout, { timeout: 30_000 }).toContain('0 moves');
  await server.pause();
  child.stdin.end(`${[...moves].join('\n')}\n`);
  await ended.finally(() => server.resume());
  return readTerminal(user.folder, server);
}

/** What KV holds of each picture. */
async function readPictures() {
  const store = await stage.server.runtime().getKVNamespace('PICTURES');
  const { keys } = await store.list();
  expect(keys).not.toEqual([]);
  const read = async ({ name, metadata }) => ({
    name,
    metadata,
    base64: Buffer.from(await store.get(name, 'arrayBuffer')).toString('base64'),
  });
  return Promise.all(keys.map(read));
}

/** What the watch knows after a run of the hourly job, which goes by the real time. */
async function runWatch() {
  const { url } = stage.server;
  expect((await fetch(`${url}/run-upkeep`)).status).toBe(200);
  const read = async () => (await fetch(`${url}/watch-storage`)).json();
  await expect.poll(read, { timeout: 30_000 }).toHaveProperty('warnings');
  return read();
}

function questionsAbout({ players, league, games, raceId }) {
  const [{ id: ben, token }] = players;
  const days = [YESTERDAY, TODAY].map((instant) => instant.slice(0, 10));
  const open = [
    ...days.flatMap((day) => [
      `/puzzles/${day}-normal`,
      `/puzzles/${day}-normal/stats`,
      `/rankings/daily?date=${day}`,
    ]),
    ...['daily?by=time', 'weekly', 'monthly', 'all-time', `all-time?league=${league}`].map(
      (name) => `/rankings/${name}`,
    ),
    ...['waiting', 'running', 'finished'].map((list) => `/games?list=${list}`),
    ...['everyone', 'people'].map((among) => `/rankings/rating?edition=mini&among=${among}`),
    '/puzzles',
    `/puzzles/${days[0]}-normal/scores/${ben}`,
    `/leagues/${league}`,
    `/rooms/races/${raceId}`,
  ];
  const own = [
    '/players/me/export',
    '/players/me/leagues',
    '/players/me/friends',
    '/games/notices',
    '/games/status',
    `/games/${games.running}/record`,
  ];
  return [
    ...open.map((path) => ({ path })),
    ...players.flatMap((player) => [
      { path: `/players/${player.id}` },
      ...own.map((path) => ({ path, token: player.token })),
    ]),
    ...[`/games/${games.setup}`, `/games/${games.finished}/record`, `/leagues/${league}/members`].map(
      (path) => ({ path, token }),
    ),
  ].map((question) => ({ ...question, path: `/api/v1${question.path}` }));
}

test(`record ${manifest.version}`, async () => {
  const { server } = stage;
  await rateAndSetApart();
  const begun = await beginEditions(server);
  const { players, league, late } = await playDailies();
  const { editions, questions } = await continueEditions(stage, begun);
  const games = await playTeamGames(players);
  const draft = await draftTurn(players[1], games.running);
  const challenges = await followChallenges(late);
  const terminal = await playInTerminal();
  const { storage, room, raceId } = await playInBrowser(players[0]);
  const recordedAt = Date.now();
  await expect
    .poll(
      () => server.rows('select id from puzzles where not searched and date >= ?', YESTERDAY.slice(0, 10)),
      { timeout: 90_000 },
    )
    .toEqual([]);
  await server.rows(JUDGE_PLAYERS);
  const { sql: database, empty } = await dump(server);
  expect(database, 'Only tests install triggers.').not.toMatch(/create trigger/i);
  // Only a database from 1.1 has rows in `history`, and a probe is deleted in the batch that inserts it.
  expect(empty, 'The sample has no row in a table. Add to the story.').toEqual(['history', 'write_probes']);

  await server.travel(LATER);
  const replies = [];
  for (const question of [...questionsAbout({ players, league, games, raceId }), ...questions])
    replies.push({ ...question, ...(await ask(server, question)) });
  expect(replies.filter(({ status }) => status !== 200)).toEqual([]);

  writeRelease(manifest.version, {
    'openapi.json': JSON.parse(readFileSync('dist/public/openapi.json', 'utf8')),
    'socket.json': socketSchemas(),
    'names.json': publicNames(),
    'migrations.json': migrationDigests(),
    'database.sql': database,
    'replies.json': replies,
    'story.json': { recordedAt, players: players.map(({ client: _, ...player }) => player), league, games },
    'browser.json': storage,
    'browser-teams.json': draft,
    'browser-challenges.json': challenges,
    'room.json': room,
    'terminal.json': terminal,
    'editions.json': editions,
    'pictures.json': await readPictures(),
    'watch.json': await runWatch(),
  });
});

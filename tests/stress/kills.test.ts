// Kills the server again and again under players who retry, then compares what they were told with what is stored.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../cli/local/server.ts';
import { bundleWorker } from '../../scripts/build/worker.ts';
import { createClient } from '../../shared/client/index.ts';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { replay } from '../../shared/engine/replay.ts';
import { table } from '../bench/report.ts';
import { freePort } from '../support/free-port.ts';
import { ADMIN_TOKEN } from '../support/live-server.ts';
import { padded } from '../support/moves.ts';
import { solutionOf } from '../support/race-client.ts';
import { expectRankingsToFollowScores } from './recount.ts';
import { dice, KILLS } from './run.ts';
import { startServer } from './server-process.ts';

const TEAM_SIZES = [2, 3];
const TABLES = 10;
const SEATS = 5;
/** Each solve of a puzzle is two moves shorter than the last, so each must be stored. */
const FIRST_PADDING = 400;

/** A zone in which it is about noon, so that the day cannot turn during the run. */
function noonZone() {
  const west = new Date().getUTCHours() - 12;
  return `Etc/GMT${west < 0 ? '' : '+'}${west}`;
}

/** Sends a call again until it is answered, but sooner than `Retry-After` would have it. */
async function insist(run, call, name?) {
  for (let tries = 1; ; tries++) {
    run.lastTries.set(name, Date.now());
    try {
      const reply = await call();
      run.answers++;
      if (tries > 1) run.retried++;
      return reply;
    } catch (error) {
      if (![0, 429, 503].includes(error.status) || run.ended) throw error;
      await sleep(300);
    }
  }
}

async function solveOnce(run, player, puzzle, league) {
  const { client, id } = player;
  if (puzzle.padding === FIRST_PADDING) {
    const { startedAt } = await insist(run, () => client.startPuzzle(puzzle.id));
    run.starts.push(`${id} ${puzzle.id} ${Date.parse(startedAt)}`);
  }
  const moves = padded(puzzle.solution, puzzle.padding);
  puzzle.padding -= 2;
  const score = await insist(run, () => client.submitScore(puzzle.id, { moves, league }), `${id} ${moves}`);
  expect(score.best.moveCount).toBe(moves.length);
  run.scores.push({ attempt: `${id} ${puzzle.id}`, moves, ...score });
}

/** Makes or ends the friendship with the next player at the table. That one never does the same in return. */
async function changeFriendship(run, { client, id }, next) {
  const pair = [`${id} ${next.id}`, `${next.id} ${id}`];
  const areFriends = run.friends.has(pair[0]);
  if (areFriends) await insist(run, () => client.removeFriend(next.id));
  else {
    const { challenge } = run.scores.findLast(({ attempt }) => attempt.startsWith(next.id));
    expect((await insist(run, () => client.getChallenge(challenge))).player.id).toBe(next.id);
    await insist(run, () => client.addFriend(challenge));
  }
  for (const side of pair) run.friends[areFriends ? 'delete' : 'add'](side);
}

/** The operator sets a player apart, or brings them back. Either moves all their entries. */
async function changeSide(run, { id }) {
  const setApart = !run.sides.get(id);
  const request = { method: 'PATCH', headers: { Authorization: `Bearer ${ADMIN_TOKEN}` } };
  await insist(run, async () => {
    const { status, ok } = await fetch(`${run.api}/admin/api/players/${id}`, {
      ...request,
      body: JSON.stringify({ setApart }),
    })
      .then(async (reply) => reply.text().then(() => reply))
      .catch(() => ({ status: 0 }));
    if (!ok) throw Object.assign(new Error(`The operator got ${status}.`), { status });
  });
  run.sides.set(id, setApart);
}

/** Gives whether a turn ended its game. */
async function takeTurns(run, { client, id }) {
  let hasEnded = false;
  for (const gameId of (await insist(run, () => client.getGamesStatus())).turns) {
    const { settings, teams, me, turn } = await insist(run, () => client.getGame(gameId));
    const moves = solutionOf({ ...settings, tiles: teams[me.team - 1].tiles }).slice(
      0,
      settings.movesPerTurn,
    );
    const comment = `Turn ${turn.number}`;
    const { status } = await insist(
      run,
      () => client.playTurn(gameId, { number: turn.number, moves, comment }),
      `${gameId} ${turn.number}`,
    );
    run.turns.push(`${gameId} ${turn.number} ${id} ${moves}`);
    run.remarks.push(`${gameId} ${id} ${comment}`);
    hasEnded ||= status === 'finished';
  }
  return hasEnded;
}

async function arrive(run, name) {
  const client = createClient({ api: run.api });
  const { id } = await insist(run, () => client.createPlayer(name));
  const puzzles = [];
  for (const difficulty of DIFFICULTIES) {
    const puzzle = await insist(run, () => client.getDailyPuzzle({ difficulty }));
    puzzles.push({ id: puzzle.id, solution: solutionOf(puzzle), padding: FIRST_PADDING });
  }
  const player = { client, id, puzzles, roll: dice(name) };
  await solveOnce(run, player, puzzles[0]);
  run.players.push(id);
  return player;
}

/** Five players, who found a league, and then solve puzzles and play one game after another until they are stopped. */
async function playAtTable(run, number) {
  const names = Array.from({ length: SEATS }, (_, seat) => `Player ${number}.${seat}`);
  const players = await Promise.all(names.map((name) => arrive(run, name)));
  const [{ client: master, id: masterId }, ...guests] = players;
  const league = await insist(run, () => master.createLeague(`Table ${number}`));
  run.leagues.push(league.id);

  async function startGame() {
    const settings = { teamSizes: TEAM_SIZES, width: 10, height: 10, difficulty: 'hard', movesPerTurn: 2 };
    const { id } = await insist(run, () => master.createGame(settings));
    await insist(run, () => master.openOffer(id, { slots: guests.length, comment: 'Welcome' }));
    for (const { client } of guests) await insist(run, () => client.joinGame(id));
    await insist(run, () => master.startGame(id));
    run.games.push(id);
    run.remarks.push(`${id} ${masterId} Welcome`);
  }
  await startGame();

  async function play(player, seat) {
    const { roll, puzzles } = player;
    while (!run.stopping) {
      const puzzle = roll.pick(puzzles);
      if (puzzle.padding >= 0) await solveOnce(run, player, puzzle, roll.chance(0.3) ? league.id : undefined);
      if (roll.chance(0.2)) await changeFriendship(run, player, players[(seat + 1) % SEATS]);
      if (roll.chance(0.05)) await changeSide(run, player);
      if (await takeTurns(run, player)) await startGame();
    }
  }
  await Promise.all(players.map(play));
}

/** Each life of the server ends after a seeded number of answers. All but the first see scores and turns. */
async function killAndRestart(run, env) {
  const roll = dice('kills');
  for (let life = 0; ; life++) {
    run.server = startServer(env);
    await run.server.ready;
    const answers = run.answers + roll.between(100, 400);
    const turns = life === 0 ? 0 : run.turns.length + TABLES;
    while (!run.ended && (run.answers < answers || run.turns.length < turns))
      await sleep(roll.between(1, 20));
    if (life === KILLS || run.ended) return;
    await run.server.kill();
  }
}

/** Of a player's ever shorter solves, the first is kept, the last three, and the one that first earned their points. */
function keptOf(scores) {
  return [...new Set(scores.map(({ attempt }) => attempt))]
    .map((attempt) => scores.filter((score) => score.attempt === attempt))
    .flatMap((own) => [
      ...new Set([own[0], ...own.slice(-3), own.find(({ points }) => points === own.at(-1).points)]),
    ])
    .map(({ attempt, moves, timeMs }) => `${attempt} ${moves} ${timeMs}`);
}

async function expectStored(run, rows) {
  const sides = [...run.sides].map(([id, isApart]) => `${id} ${Number(isApart)}`);
  const told = { ...run, scores: keptOf(run.scores), friends: [...run.friends], sides };
  const stored = async (sql) =>
    (await rows(sql)).map((row) => Object.values(row).map(String).join(' ')).sort();
  const queries = {
    players: 'select id from players',
    leagues: 'select id from leagues',
    games: 'select id from games',
    starts: 'select player_id, puzzle_id, started_at from starts',
    scores: 'select player_id, puzzle_id, moves, time_ms from scores',
    turns: 'select game_id, number, player_id, moves from game_turns',
    remarks: 'select game_id, player_id, text from game_messages',
    friends: 'select player_id, friend_id from friendships',
    sides: 'select id, apart from players where apart_by',
  };
  for (const [kind, sql] of Object.entries(queries))
    expect(await stored(sql), kind).toEqual(told[kind].toSorted());
  expect(await stored('pragma quick_check')).toEqual(['ok']);

  const turns = await rows('select * from game_turns order by number');
  for (const { id, state } of await rows('select id, state from games')) {
    const { settings, scramble, teams } = JSON.parse(state);
    for (const [at, { tiles, moveCount }] of teams.entries()) {
      const played = turns
        .filter((turn) => turn.game_id === id && turn.team === at + 1)
        .map((turn) => turn.moves);
      const { board, moves } = replay({ ...settings, tiles: scramble }, played).value;
      expect([tiles, moveCount]).toEqual([board.tiles, moves.length]);
    }
  }
}

test(`all that ${TABLES * SEATS} players were told is stored once, after ${KILLS} kills`, {
  timeout: 300_000 + KILLS * 60_000,
}, async () => {
  const env = {
    PORT: await freePort(),
    DATA_DIR: mkdtempSync(join(tmpdir(), 'slideboard-')),
    DAY_TIME_ZONE: noonZone(),
    ADMIN_TOKEN,
  };
  const told = { players: [], leagues: [], games: [], starts: [], scores: [], turns: [], remarks: [] };
  Object.assign(told, { friends: new Set(), sides: new Map() });
  const run = { ...told, api: `http://127.0.0.1:${env.PORT}`, answers: 0, retried: 0, lastTries: new Map() };
  let reader = null;
  onTestFinished(async () => {
    Object.assign(run, { stopping: true, ended: true });
    await Promise.all([run.server.kill(), reader?.stop()]);
    rmSync(env.DATA_DIR, { recursive: true, force: true });
  });

  await Promise.all([
    killAndRestart(run, env).then(() => Object.assign(run, { stopping: true })),
    ...Array.from({ length: TABLES }, (_, number) => playAtTable(run, number)),
  ]);
  // The last life ends the same way, so what is read below was never shut down in order.
  await run.server.kill();

  const script = await bundleWorker('worker/index.ts');
  reader = await serve({ script, dataDir: env.DATA_DIR, vars: { DAY_TIME_ZONE: env.DAY_TIME_ZONE } });
  const rows = async (sql) => (await reader.db.prepare(sql).all()).results;
  await expectStored(run, rows);
  const rankings = await expectRankingsToFollowScores(rows, createClient({ api: reader.url }));
  expect(Math.min(run.friends.size, run.sides.size)).toBeGreaterThan(0);
  expect(run.retried).toBeGreaterThanOrEqual(KILLS * TABLES);
  const writes = await rows(`select player_id || ' ' || moves as name, created_at as at from scores
    union all select game_id || ' ' || number, played_at from game_turns`);
  const unanswered = writes.filter(({ name, at }) => at < run.lastTries.get(name)).length;
  table(
    'Kills',
    [
      'kills',
      'calls answered',
      'of them after a retry',
      'scores',
      'turns',
      'stored but not answered at first',
      'rankings recounted',
    ],
    [[KILLS, run.answers, run.retried, run.scores.length, run.turns.length, unanswered, rankings]],
  );
});

// What a day of play stores and reads, and what a long history costs to moderate.

import { countRequests } from '../support/count-requests.ts';
import { completePlays, SCORE_ID } from '../support/derived-rows.ts';
import { ADMIN_TOKEN } from '../support/live-server.ts';
import { padded } from '../support/moves.ts';
import { table, targets } from './report.ts';
import { rig, TODAY } from './rig.ts';

const PLAYERS = 200;
const TEAM_TURNS = 40;
const HISTORY_DAYS = 3 * 365;
const HARD = TODAY.replace('normal', 'hard');

const { rows, bytes, send, online, solutionOf, stop } = await rig();
const players = [];

async function cost(label, requests) {
  const before = await bytes();
  const replies = await online(async (direct) => {
    const all = [];
    for (const request of requests) all.push(await direct({ ...request, meter: true }));
    return all;
  });
  const mean = (figure) => replies.reduce((sum, reply) => sum + reply[figure], 0) / replies.length;
  const stored = ((await bytes()) - before) / replies.length;
  return { replies, row: [label, mean('rowsRead'), mean('rowsWritten'), stored] };
}

async function measureDay() {
  const found = [];
  const each = async (label, request) => found.push((await cost(label, players.map(request))).row);
  const signUps = await cost('sign-up', Array(PLAYERS).fill({ path: '/players', body: {} }));
  players.push(...signUps.replies.map((reply) => reply.json()));
  found.push(signUps.row);

  const mini = (await send({ path: '/puzzles/daily?edition=mini' })).json();
  for (const [puzzle, who] of [
    [TODAY, 'new player'],
    [HARD, 'returning player'],
    [mini.id, 'new to an edition'],
  ]) {
    const solution = await solutionOf(puzzle);
    const solve = (extra) => (player, n) => ({
      path: `/puzzles/${puzzle}/scores`,
      token: player.token,
      body: { moves: padded(solution, 78 + extra(n)) },
      expect: 201,
    });
    await each(`start, ${who}`, ({ token }) => ({ path: `/puzzles/${puzzle}/start`, token, body: {} }));
    // So that the solves are timed, from 20 s to 10 minutes.
    await rows(`update starts set started_at = started_at - 20000 - started_at * 7919 % 580000`);
    await each(
      `first solve, ${who}`,
      solve((n) => 2 * (((n * 37) % 71) - 35)),
    );
    if (puzzle === HARD)
      await each(
        'improvement',
        solve((n) => 2 * (((n * 37) % 71) - 39)),
      );
  }
  await each('today, with two results', ({ token }) => ({ path: '/today', token }));
  await each('today in an edition', ({ token }) => ({ path: '/today?edition=mini', token }));
  await each("first page with the player's row", ({ id }) => ({
    path: `/rankings/daily?limit=10&player=${id}`,
  }));
  await each('ranking around the player', ({ id }) => ({ path: `/rankings/daily?around=${id}` }));
  await each('first page, uncached', (_, n) => ({ path: `/rankings/daily?fresh=${n}` }));
  await each("puzzle's statistics", ({ id }) => ({ path: `/puzzles/${TODAY}/stats?player=${id}` }));
  await each("player's statistics", ({ id }) => ({ path: `/players/${id}?limit=10` }));
  return found;
}

async function measureHistory({ id, token }) {
  await rows(`update players set created_at = created_at - ${HISTORY_DAYS} * 86400000 where id = '${id}'`);
  await rows(`with recursive ago (days) as (select 1 union all select days + 1 from ago where days < ${HISTORY_DAYS}),
    past (day) as (select date('${TODAY.slice(0, 10)}', -days || ' days') from ago)
    insert into puzzles select day || '-' || difficulty, day, strftime('%G-W%V', day), difficulty, seed, solution,
      width, height, tiles, par, 0, 0, null, true, '', null, null from past cross join puzzles where edition = ''`);
  await rows(`insert into scores (player_id, puzzle_id, moves_hash, id, move_count, points, time_ms, created_at, moves)
    select '${id}', id, 'hash', id, length(solution), 100, 60000, 0, solution from puzzles where ends_at = 0`);
  await completePlays(rows);

  const change = (path, body) => ({ method: 'PATCH', path: `/admin/api${path}`, token: ADMIN_TOKEN, body });
  const ban = (banned) => change(`/players/${id}`, { banned });
  // Lifting a ban builds the entries of the scores just inserted.
  await send(ban(true));
  await send(ban(false));
  const [{ id: score }] = await rows(`select ${SCORE_ID} from scores where player_id = '${id}' limit 1`);
  const found = [];
  for (const [label, request] of Object.entries({
    today: { path: '/today', token },
    statistics: { path: `/players/${id}?limit=10` },
    'hide a score': change(`/players/${id}/scores/${score}`, { hidden: true }),
    ban: ban(true),
    unban: ban(false),
    export: { path: '/players/me/export', token },
    delete: { method: 'DELETE', path: '/players/me', token },
  })) {
    found.push((await cost(label, [request])).row.slice(0, 3));
  }
  return found;
}

async function measureTeamGame(seated) {
  const [master] = seated;
  const found = [];
  const step = async (label, requests) => {
    const { replies, row } = await cost(label, requests);
    found.push(row.slice(0, 3));
    return replies.at(-1).json();
  };
  const { id } = await step('create', [{ path: '/games', token: master.token, body: { teamSizes: [2, 2] } }]);
  const by = ({ token }, method, path, body?) => ({ method, path: `/games/${id}${path}`, token, body });
  const guests = seated.slice(1);
  await step(
    'invite',
    guests.map((guest, at) => by(master, 'PUT', `/slots/${at + 2}/invitation`, { playerId: guest.id })),
  );
  await step(
    'accept',
    guests.map((guest) => by(guest, 'PUT', '/players/me', {})),
  );
  const { scramble } = await step('start', [by(master, 'POST', '/start', {})]);
  const moves = scramble.indexOf(0) < 4 ? 'DU' : 'UD';
  const turns = Array.from({ length: TEAM_TURNS }, (_, at) => [at + 1, seated[[0, 2, 1, 3][at % 4]]]);
  await step(
    'turn',
    turns.map(([number, mover]) => by(mover, 'POST', '/turns', { number, moves })),
  );
  await step('message', [by(master, 'POST', '/messages', { text: 'Corners first' })]);
  await step("the game's page", [by(master, 'GET', '')]);
  await step('status', [{ path: '/games/status', token: master.token }]);
  return found;
}

try {
  await send({ path: '/puzzles/daily?difficulty=easy' });
  await send({ path: '/puzzles/daily?difficulty=hard' });
  const head = ['request', 'rows read', 'rows written'];
  table(`The mean of ${PLAYERS} players`, [...head, 'bytes stored'], await measureDay());
  table(`A 2:2 team game of ${TEAM_TURNS} turns`, head, await measureTeamGame(players.slice(1, 5)));
  table('A player with three years of all three puzzles', head, await measureHistory(players[0]));
} finally {
  await stop();
}

const visits = await countRequests();
table(
  'Requests that reach the Worker from the widget',
  ['visit', 'requests', 'of them preflights'],
  Object.entries(visits).map(([visit, requests]) => [
    visit,
    requests.length,
    requests.filter((request) => request.startsWith('OPTIONS')).length,
  ]),
);
targets([["requests of a returning player's play", visits.returning.length, 'at most', 7]]);

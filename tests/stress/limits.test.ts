// Each stated limit, from both sides and over a real connection. Nothing here is timed: growth.timed.ts is.
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { createClient } from '../../shared/client/index.ts';
import { solutionOf } from '../support/race-client.ts';
import { watchedServer } from './watched-server.ts';

const BODY_BYTES = 256 * 1024;
const BOARD = { width: 2, height: 2, tiles: [1, 2, 0, 3] };
const SOLVED = { width: 2, height: 2, tiles: [1, 2, 3, 0] };

let server = null;
let client = null;
let game = null;
beforeAll(async () => {
  server = await watchedServer();
  client = createClient({ api: server.url });
  await client.createPlayer();
  const puzzle = await client.getDailyPuzzle();
  await client.submitScore(puzzle.id, { moves: solutionOf(puzzle) });
  game = await client.createGame({ teamSizes: [3] });
});
afterEach(async () => expect((await server.audit()).faults).toEqual([]));
afterAll(() => server.stop());

const send = (method, path, body?, headers?) =>
  server.send({
    method,
    path: `/api/v1${path}`,
    body,
    headers: { Authorization: `Bearer ${client.token}`, ...headers },
    alone: true,
  });
const post = (path, body, headers?) => send('POST', path, JSON.stringify(body), headers);
const outcome = ({ status, text }) => (status < 300 ? 'accepted' : `${status} ${JSON.parse(text).code}`);

const bodyOf = (bytes) => JSON.stringify({ board: BOARD, moves: 'R' }).padEnd(bytes);
const inChunks = (text) => (request) => {
  for (let at = 0; at < text.length; at += 1000) request.write(text.slice(at, at + 1000));
  request.end();
};
/** `count` moves that end on the solved board. */
const walk = (count, there, back) => ({
  board: count % 2 ? BOARD : SOLVED,
  moves: Array.from({ length: count }, (_, at) => ((count - at) % 2 ? back : there)),
});

test.each([
  ['a body of bytes', BODY_BYTES, '413 too_large', (n) => send('POST', '/verify', bodyOf(n))],
  [
    'a chunked body of bytes',
    BODY_BYTES,
    '413 too_large',
    (n) => send('POST', '/verify', inChunks(bodyOf(n))),
  ],
  [
    'moves as letters',
    10_000,
    '413 too_large',
    (n) => post('/verify', { ...walk(n), moves: walk(n, 'L', 'R').moves.join('') }),
  ],
  ['moves as words', 10_000, '413 too_large', (n) => post('/verify', walk(n, 'left', 'right'))],
  ['moves as tiles', 10_000, '413 too_large', (n) => post('/verify', walk(n, 3, 3))],
  ['a board of columns', 10, '400 invalid_request', (n) => send('GET', `/puzzles/practice?width=${n}`)],
  ['a page of entries', 100, '400 invalid_request', (n) => send('GET', `/rankings/all-time?limit=${n}`)],
  [
    'an id of characters',
    64,
    '400 invalid_request',
    (n) => send('GET', `/rankings/all-time?around=${'a'.repeat(n)}`),
  ],
  ['a name of characters', 24, '422 invalid_name', (n) => post('/players', { name: '👩‍👧'.repeat(n) })],
  [
    'a name of bytes',
    1024,
    '422 invalid_name',
    (n) => post('/players', { name: 'a'.repeat(n - 1020) + '\u0301'.repeat(510) }),
  ],
  [
    'a recovery code of characters',
    200,
    '400 invalid_request',
    async (n) =>
      post('/sessions', { recoveryCode: (await client.replaceRecoveryCode()).recoveryCode.padEnd(n) }),
  ],
  [
    'a key of characters',
    200,
    '400 invalid_request',
    (n) => post('/leagues', { name: 'A' }, { 'Idempotency-Key': 'k'.repeat(n) }),
  ],
  [
    'a message of characters',
    280,
    '422 invalid_text',
    (n) => post(`/games/${game.id}/messages`, { text: 'é'.repeat(n) }),
  ],
  ['a game of players', 16, '400 invalid_request', (n) => post('/games', { teamSizes: [8, n - 8] })],
  [
    'team sizes as text of characters',
    64,
    '400 invalid_request',
    (n) => post('/games', { teamSizes: '2:2'.padEnd(n) }),
  ],
  ['a turn of moves', 20, '400 invalid_request', (n) => post('/games', { teamSizes: [3], movesPerTurn: n })],
  [
    'a turn of seconds',
    604_800,
    '400 invalid_request',
    (n) => post('/games', { teamSizes: [3], turnSeconds: n }),
  ],
  ['a race of seconds', 3600, '400 invalid_request', (n) => post('/rooms', { timeLimitSeconds: n })],
])('%s: %i are accepted, and one more gets %s', async (_, limit, refusal, sendWith) => {
  expect([outcome(await sendWith(limit)), outcome(await sendWith(limit + 1))]).toEqual(['accepted', refusal]);
});

test('a repeat count is refused without being expanded', async () => {
  expect(outcome(await post('/verify', { board: BOARD, moves: `R${'9'.repeat(200_000)}` }))).toBe(
    '413 too_large',
  );
});

test('a body that is announced as too large is refused before any of it is sent', async () => {
  const reply = await send('POST', '/verify', (request) => request.flushHeaders(), { 'Content-Length': 1e9 });
  expect(outcome(reply)).toBe('413 too_large');
});

test('a chunked body is refused at the limit, without waiting for its end', async () => {
  const reply = await send('POST', '/verify', (request) => request.write(bodyOf(BODY_BYTES + 1)));
  expect(outcome(reply)).toBe('413 too_large');
});

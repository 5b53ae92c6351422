// Rounds of a live race in rooms of several sizes: how soon everyone sees a move, and what a round costs.
import { setTimeout as sleep } from 'node:timers/promises';
import { fetch } from 'miniflare';
import { UPGRADE } from '../support/race-client.ts';
import { median, percentile, table, targets } from './report.ts';
import { rig } from './rig.ts';

const SIZES = [2, 10, 25, 100];
const MOVES_A_SECOND = 5;
const SECONDS = 30;
const MOVES = MOVES_A_SECOND * SECONDS;
const SOON_MS = 250;
const PATIENCE_MS = 60_000;

const { port, send, signUp, stop } = await rig();

async function until(what, look) {
  const deadline = performance.now() + PATIENCE_MS;
  while (!look()) {
    if (performance.now() > deadline) throw new Error(`Waited in vain for ${what}.`);
    await sleep(10);
  }
}

/** Real racers each have a device. These share one process, so the news that all of them get is parsed once. */
const parsed = new Map();
function parse(text) {
  if (parsed.size > 1000) parsed.clear();
  if (!parsed.has(text)) parsed.set(text, JSON.parse(text));
  return parsed.get(text);
}

/** A racer who notes, in `moves`, the moment at which anyone's move reaches their ranking. */
async function join(code, token, moves) {
  const { webSocket: socket } = await fetch(`http://127.0.0.1:${port}/api/v1/rooms/${code}/socket`, UPGRADE);
  const shown = new Map();
  const racer = { messages: 0, bytes: 0, say: (message) => socket.send(JSON.stringify(message)), socket };
  socket.addEventListener('message', ({ data }) => {
    const now = performance.now();
    const message = parse(data);
    racer.messages++;
    racer.bytes += data.length;
    if (message.type === 'error') throw new Error(message.detail);
    if (message.type === 'welcome') racer.id = message.playerId;
    if (message.type === 'room') racer.round = message.round;
    for (const { id, moveCount } of message.racers ?? message.round?.racers ?? []) {
      for (let at = shown.get(id) ?? 0; at < moveCount; at++) {
        const move = moves.get(id)[at];
        move.seenBy++;
        move.delay = now - move.sentAt;
      }
      shown.set(id, moveCount);
    }
  });
  socket.accept();
  racer.say({ type: 'hello', token });
  await until('the room', () => racer.round !== undefined);
  return racer;
}

/** Slides one tile to and fro, a move to a message. Each move falls at random in its fifth of a second. */
async function run(racer, own, began) {
  const { tiles, width, number } = racer.round;
  const letters = tiles.indexOf(0) % width === 0 ? 'RL' : 'LR';
  for (let at = 0; at < MOVES; at++) {
    await sleep(began + ((at + Math.random()) * 1000) / MOVES_A_SECOND - performance.now());
    own.push({ sentAt: performance.now(), seenBy: 0 });
    racer.say({ type: 'moves', round: number, seq: at + 1, moves: letters[at % 2] });
  }
}

async function measure(size) {
  const tokens = [];
  while (tokens.length < size) tokens.push(await signUp());
  const { code } = (await send({ path: '/rooms', token: tokens[0], body: {} })).json();
  const moves = new Map();
  const racers = [];
  for (const token of tokens) racers.push(await join(code, token, moves));
  for (const { id } of racers) moves.set(id, []);
  racers[0].say({ type: 'start' });
  await until('the tiles', () => racers.every(({ round }) => round?.tiles));

  for (const racer of racers) racer.messages = racer.bytes = 0;
  const began = performance.now();
  await Promise.all(racers.map((racer) => run(racer, moves.get(racer.id), began)));
  const seconds = (performance.now() - began) / 1000;
  const most = (field) => Math.max(...racers.map((racer) => racer[field])) / seconds;
  const traffic = { messages: most('messages'), kB: most('bytes') / 1000 };
  const all = [...moves.values()].flat();
  await until('every move to reach everyone', () => all.every(({ seenBy }) => seenBy === size));

  for (const { say, round } of racers) say({ type: 'give_up', round: round.number });
  await until('the saved result', () => racers.every(({ round }) => round.raceId));
  const usage = (await send({ path: `/baseline/room/${code.toLowerCase()}` })).json();
  for (const { socket } of racers) socket.close(1000);

  const delays = all.map(({ delay }) => delay);
  const soon = (100 * delays.filter((delay) => delay <= SOON_MS).length) / delays.length;
  return { size, delays, soon, ...traffic, usage };
}

const rooms = [];
try {
  for (const size of SIZES) rooms.push(await measure(size));
} finally {
  await stop();
}

table(
  `Races: ${MOVES_A_SECOND} moves a second by each racer, for ${SECONDS} s. A delay ends when the last racer has the move`,
  ['racers', 'median ms', '95th percentile', `% within ${SOON_MS} ms`, 'messages/s to a client', 'kB/s'],
  rooms.map(({ size, delays, soon, messages, kB }) => [
    size,
    median(delays),
    percentile(delays, 0.95),
    soon,
    messages,
    kB,
  ]),
);
table(
  'What the room used, from its opening to the saved result',
  ['racers', 'connections and alarms', 'messages in', 'storage writes', 'D1 rows read', 'D1 rows written'],
  rooms.map(({ size, usage }) => [size, ...Object.values(usage)]),
);
const [smaller, full] = rooms.slice(-2);
targets([
  [`% of moves that all ${full.size} racers have within ${SOON_MS} ms`, full.soon, 'at least', 95],
  [
    `messages to a client among ${full.size} racers ÷ among ${smaller.size}`,
    full.messages / smaller.messages,
    'at most',
    1.1,
  ],
]);

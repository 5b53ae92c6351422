// How the time grows with the input, below each limit, and how soon input past one is refused.
import { expect, onTestFinished, test } from 'vitest';
import { createClient } from '../../shared/client/index.ts';
import { parseBoard } from '../../shared/engine/board-text.ts';
import { verify } from '../../shared/engine/replay.ts';
import { readMessage } from '../../worker/live/races/messages.ts';
import { checkRemark } from '../../worker/platform/text.ts';
import { table } from '../bench/report.ts';
import { ADMIN_TOKEN } from '../support/live-server.ts';
import { solutionOf } from '../support/race-client.ts';
import { readContract } from './requests/contract.ts';
import { watchedServer } from './watched-server.ts';

/** Growth with the square would give 100. The rest is room for a machine that is busy. */
const MAX_RATIO = 20;
const MAX_SMALL_MS = 200;
const MAX_REFUSAL_MS = 50;
const LONG = { timeout: 900_000 };

/** Pieces that, repeated, make a careless pattern or normalisation go back over its input. */
const PIECES = [
  ...' a1R,/:#"[]{\n→\u0301\u200d\ufdfa',
  'LR',
  '1 ',
  '1. ',
  '1,',
  'a:',
  'R x ',
  '\u0323\u0301',
  '] ',
  '// ',
  '{ ',
  '🇩🇪',
  '{//',
  '\\"',
];
/** What stands around them. */
const FRAMES = [
  ['', ''],
  ['a', '!'],
  ['1 2]', '3'],
  ['Board:1', 'x'],
  ['{"tiles":[1,', '2]}'],
  ['{//', '}'],
  ['|', '1'],
];

const filled = (piece, size) => piece.repeat(Math.floor(size / piece.length));

/** The least time of several tries, as noise only ever adds. */
async function fastest(tries, timeOnce) {
  let least = Infinity;
  for (let n = 0; n < tries; n++) least = Math.min(least, await timeOnce());
  return least;
}

/** In CPU time, to which other processes add nothing. */
function timeCall(call) {
  const [began, before] = [performance.now(), process.cpuUsage()];
  let calls = 0;
  for (; calls === 0 || performance.now() - began < 2; calls++) call();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / calls;
}

/** Of `cases`, the one that grows most and the slowest. One that seems to grow too much is measured again. */
async function worstOf(cases, size, time) {
  const results = [];
  for (const { name, make } of cases) {
    const inputs = [make(size / 10), make(size)];
    const measure = async (tries) => {
      const [small, ms] = [
        await fastest(tries, () => time(inputs[0])),
        await fastest(tries, () => time(inputs[1])),
      ];
      return { name, ms, ratio: ms / small };
    };
    // What is slow at a tenth of the size might not end at the whole.
    expect(await fastest(2, () => time(inputs[0])), name).toBeLessThan(MAX_SMALL_MS);
    let result = await measure(2);
    for (let again = 0; again < 3 && result.ratio > 11 && result.ms < 500; again++) result = await measure(8);
    results.push(result);
    if (result.ratio > MAX_RATIO) break;
  }
  return {
    ...results.toSorted((a, b) => b.ratio - a.ratio)[0],
    slowest: Math.max(...results.map(({ ms }) => ms)),
  };
}

function expectLinear(title, rows) {
  table(
    title,
    ['input', 'largest size', 'worst ratio for 10 times the input', 'with', 'slowest (ms)'],
    rows.map(({ input, size, ratio, name, slowest }) => [input, size, ratio, name, slowest]),
  );
  expect(rows.filter(({ ratio }) => ratio > MAX_RATIO)).toEqual([]);
}

const refusing = (read) => (text) => {
  try {
    read(text);
  } catch (error) {
    if (!error.code) throw error;
  }
};

test('ten times the text costs a parser no more than about ten times', LONG, async () => {
  const solved = { width: 2, height: 2, tiles: [1, 2, 3, 0] };
  const cases = FRAMES.flatMap(([head, tail]) =>
    PIECES.map((piece) => ({
      name: JSON.stringify([head, piece, tail]),
      make: (size) => head + filled(piece, size) + tail,
    })),
  );
  const rows = [];
  for (const [input, size, read] of [
    ['moves, replayed', 10_000, (text) => verify(solved, text)],
    ['moves, in a whole body', 250_000, (text) => verify(solved, text)],
    ['a board', 19_900, (text) => parseBoard(text)],
    [
      'a race message',
      11_000,
      refusing((moves) => readMessage(JSON.stringify({ type: 'moves', round: 1, seq: 1, moves }))),
    ],
    ['a public comment', 260, refusing((text) => checkRemark(text, { toAnyone: true }))],
  ]) {
    rows.push({ input, size, ...(await worstOf(cases, size, (text) => timeCall(() => read(text)))) });
  }
  expectLinear('Growth of the parsers', rows);
});

test(
  'ten times any field of any body costs no more than about ten times, and too much is refused at once',
  LONG,
  async () => {
    const [server, { operations }] = await Promise.all([watchedServer(), readContract()]);
    onTestFinished(server.stop);
    const client = createClient({ api: server.url });
    await client.createPlayer();
    const puzzle = await client.getDailyPuzzle();
    await client.submitScore(puzzle.id, { moves: solutionOf(puzzle) });
    const ids = {
      puzzles: puzzle.id,
      leagues: (await client.createLeague('A')).id,
      games: (await client.createGame({ teamSizes: [3] })).id,
    };
    const sound = { board: puzzle, moves: 'U', number: 1, slots: 1, text: 'A', teamSizes: [3] };
    const bytesOf = (piece) => Buffer.byteLength(JSON.stringify(piece)) - 2;
    const values = [
      ...[' ', 'a', '1', 'LR', '\u0323\u0301', '\ufdfa'].map((piece) => [
        `text of ${encodeURI(piece)}`,
        (size) => `a${piece.repeat(size / bytesOf(piece))}a`,
      ]),
      ...[1, 'U', []].map((item) => [
        `list of ${JSON.stringify(item)}`,
        (size) => Array(Math.floor(size / (bytesOf(item) + 3))).fill(item),
      ]),
    ];

    const rows = [];
    const refusals = [];
    for (const { operationId, method, path, body } of operations.filter((one) => one.body)) {
      const request = {
        method,
        path: path.replace(/(\w+)\/\{\w+\}/g, (_, kind) => `${kind}/${ids[kind] ?? 1}`),
        headers: { Authorization: `Bearer ${path.startsWith('/admin') ? ADMIN_TOKEN : client.token}` },
      };
      const cases = Object.keys(body.properties).flatMap((field) =>
        values.map(([name, make]) => ({
          name: `${field}: ${name}`,
          make: (size) => Buffer.from(JSON.stringify({ ...sound, [field]: make(size) })),
        })),
      );
      const time = async (bytes) => (await server.send({ ...request, body: bytes })).ms;
      rows.push({ input: operationId, size: 250_000, ...(await worstOf(cases, 250_000, time)) });

      const endless = (outgoing) => outgoing.write(Buffer.alloc(256 * 1024 + 1, ' '));
      refusals.push(
        await fastest(5, async () => {
          const { status, ms } = await server.send({ ...request, body: endless, alone: true });
          expect(status).toBe(413);
          return ms;
        }),
      );
    }
    table(
      'Refusal of a chunked body with no end',
      ['routes', 'slowest (ms)'],
      [[refusals.length, Math.max(...refusals)]],
    );
    expectLinear('Growth of requests', rows);
    expect(Math.max(...refusals)).toBeLessThan(MAX_REFUSAL_MS);
    expect((await server.audit()).faults).toEqual([]);
  },
);

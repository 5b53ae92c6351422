// Fuzzes what reads move lists, boards, cursors and a room's messages.
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { createClient } from '../../shared/client/index.ts';
import { ClientMessage } from '../../shared/contract/race-messages.ts';
import { checkBoard, isSolved } from '../../shared/engine/board.ts';
import { makeBoard, parseBoard } from '../../shared/engine/board-text.ts';
import { MOVES } from '../../shared/engine/move.ts';
import { MAX_MOVES, makeMoves, NOTATIONS, parseMoves } from '../../shared/engine/notation.ts';
import { replay, verify } from '../../shared/engine/replay.ts';
import { scramble } from '../../shared/engine/scramble.ts';
import { readMessage } from '../../worker/live/races/messages.ts';
import { pageOf, parseCursor } from '../../worker/platform/cursor.ts';
import { Refusal } from '../../worker/platform/refusal.ts';
import { table } from '../bench/report.ts';
import { scrambleOptions } from '../support/arbitraries.ts';
import { SEED, sized } from './run.ts';
import { watchedServer } from './watched-server.ts';

const RUNS = sized(3000, 100_000);
const ROOMS = sized(1, 15);
const RACERS = 40;
const VISITS = 100;
const TOO_LONG = 'U'.repeat(12_001);
const LONG = { timeout: 60_000 + RUNS * 5 };

const textOf = (...pieces) =>
  fc.string({
    size: 'medium',
    unit: fc.oneof(
      { weight: 30, arbitrary: fc.constantFrom(...pieces) },
      fc.string({ unit: 'binary', maxLength: 1 }),
    ),
  });

/** Sound text with up to three stretches replaced, which gets further into a parser than noise does. */
const damaged = (sound, noise) =>
  fc.tuple(sound, fc.array(fc.tuple(fc.nat(), fc.nat(3), noise), { maxLength: 3 })).map(([text, edits]) =>
    edits.reduce((sofar, [place, cut, added]) => {
      const at = place % (sofar.length + 1);
      return sofar.slice(0, at) + added.slice(0, 4) + sofar.slice(at + cut);
    }, text),
  );

/** `check` says whether the input was accepted. A fuzz that is nearly always refused, or never, shows nothing. */
function fuzz(name, input, check) {
  let accepted = 0;
  const property = fc.property(input, (value) => {
    if (check(value)) accepted++;
  });
  fc.assert(property, { seed: SEED, numRuns: RUNS });
  expect(Math.min(accepted, RUNS - accepted)).toBeGreaterThan(RUNS / 20);
  table(`Parser of ${name}`, ['inputs', 'accepted'], [[RUNS, accepted]]);
}

/** What `read` gives, or nothing if it refuses. Any other error is a fault. */
function unlessRefused(read) {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    expect(['invalid_request', 'too_large']).toContain(error.code);
    return undefined;
  }
}

const moveNoise = textOf(
  ...'UDLRudlr0123456789 ,.-→←⬆️x×*)=>\n\ud83d',
  'up',
  'LEFT',
  'righ',
  '🔼',
  '9999',
  '１',
);
const moveInput = fc.oneof(
  moveNoise,
  damaged(
    fc.array(fc.constantFrom(...MOVES)).map((moves) => makeMoves(moves, 'tile')),
    moveNoise,
  ),
  fc.array(fc.oneof(fc.nat(16), fc.constantFrom('up', 'R2'), fc.jsonValue({ maxDepth: 1 })), {
    maxLength: 5,
  }),
);

test('a move list is refused with a reason, or is read as moves that can be written back', LONG, () => {
  const board = { width: 3, height: 3, tiles: [1, 2, 3, 4, 0, 6, 7, 5, 8] };
  fuzz('moves', fc.tuple(moveInput, fc.constantFrom(...NOTATIONS)), ([input, notation]) => {
    const [parsed, played] = [parseMoves(input, notation), replay(board, input, notation)];
    expect(verify(board, input, notation).ok).toBe(played.ok && isSolved(played.value.board));
    if (!parsed.ok) {
      expect(parsed.error.code).toMatch(/^(invalid_moves|too_large)$/);
      expect(played).toEqual(parsed);
      return false;
    }
    const steps = parsed.value;
    expect(steps.length).toBeLessThanOrEqual(MAX_MOVES);
    if (played.ok) expect(played.value.moves).toHaveLength(steps.length);
    else expect(played.error.moveNumber).toBeLessThanOrEqual(steps.length);
    if (steps.every((step) => MOVES.includes(step))) {
      expect(parseMoves(makeMoves(steps, notation), notation).value.join()).toBe(steps.join());
    } else expect(steps.every((step) => step >= 0)).toBe(true);
    return true;
  });
});

test('a board is refused with a reason, or is a legal one that can be written back', LONG, () => {
  const noise = textOf(
    ...'0123456789 /,;\t\n_x.#|[]{}":-e+',
    '//',
    '"tiles":',
    '"board":',
    '"width":',
    'null',
    '1 2/3 0',
  );
  const boards = scrambleOptions.map((options) => scramble({ ...options, width: 2 + (options.width % 3) }));
  const texts = boards.chain((board) =>
    fc.constantFrom(
      makeBoard(board),
      makeBoard(board).replaceAll('/', '\n').replaceAll(' ', ','),
      JSON.stringify({ board }),
    ),
  );
  const loose = fc.jsonValue({ maxDepth: 2 });
  const objects = fc.record(
    { tiles: loose, board: loose, width: loose, height: loose },
    { requiredKeys: [] },
  );
  fuzz(
    'boards',
    fc.oneof(
      noise,
      damaged(texts, noise),
      objects.map((object) => JSON.stringify(object)),
    ),
    (text) => {
      const parsed = parseBoard(text);
      if (!parsed.ok)
        expect(parsed.error).toEqual({ code: 'invalid_request', detail: expect.stringMatching(/\w/) });
      else expect([checkBoard(parsed.value), parseBoard(makeBoard(parsed.value))]).toEqual([parsed, parsed]);
      return parsed.ok;
    },
  );
});

test('a cursor is refused, or is a place of the right shape that can be written back', LONG, () => {
  const write = (place) => pageOf('list', [1, 2], 1, () => place).next;
  const sound = fc.tuple(fc.maxSafeInteger(), fc.string()).map(write);
  const forged = fc
    .array(fc.jsonValue({ maxDepth: 1 }), { maxLength: 3 })
    .map((parts) => Buffer.from(JSON.stringify(['list', ...parts])).toString('base64url'));
  fuzz(
    'cursors',
    fc.oneof(damaged(sound, textOf(...'AQgw09-_=+/ ')), forged, fc.string({ unit: 'binary' })),
    (cursor) => {
      const place = unlessRefused(() => parseCursor('list', cursor, [0, '']));
      if (!place) return false;
      expect([place.length, Number.isSafeInteger(place[0]), typeof place[1]]).toEqual([2, true, 'string']);
      expect(JSON.stringify(parseCursor('list', write(place), [0, '']))).toBe(JSON.stringify(place));
      return true;
    },
  );
});

const loosely = (sound) =>
  fc.oneof({ weight: 8, arbitrary: sound }, fc.jsonValue({ maxDepth: 1 }), fc.maxSafeInteger());
const round = loosely(fc.constantFrom(1, 1, 1, 2));
const soundMessage = fc
  .oneof(
    fc.record({ type: fc.constant('hello'), token: loosely(fc.string()), watch: loosely(fc.boolean()) }),
    fc.record({
      type: fc.constant('configure'),
      settings: loosely(fc.record({ width: loosely(fc.nat(11)) })),
    }),
    fc.record({ type: fc.constantFrom('start', 'give_up', 'constructor'), round }),
    {
      weight: 4,
      arbitrary: fc.record({
        type: fc.constant('moves'),
        round,
        seq: loosely(fc.constantFrom(1, 1, 1, 2, 5)),
        moves: loosely(fc.string({ unit: fc.constantFrom(...'UDLR') })),
      }),
    },
  )
  .map((message) => JSON.stringify(message));
const message = fc.oneof(
  { weight: 3, arbitrary: soundMessage },
  damaged(soundMessage, textOf(...'{}[]",:0-e\\')),
  fc.oneof(
    fc.json(),
    fc.uint8Array({ minLength: 1 }).map(({ buffer }) => buffer),
    fc.constant(TOO_LONG),
  ),
);

test("a room's message is refused, or fits its schema and holds nothing else", LONG, () => {
  fuzz('race messages', message, (data) => {
    const read = unlessRefused(() => readMessage(data));
    if (read) expect(ClientMessage.parse(JSON.parse(data))).toEqual(read);
    return read;
  });
});

/** A round in play, with one racer who only stands by while the others, and strangers, send `visits`. */
async function pester(server, visits) {
  const signUp = () => createClient({ api: server.url }).createPlayer();
  const [host, ...racers] = await Promise.all(Array.from({ length: RACERS }, signUp));
  const settings = { width: 10, height: 2, timeLimitSeconds: 3600 };
  const { code } = await createClient({ api: server.url, token: host.token }).createRoom(settings);
  const bystander = await server.racer(code, host);
  for (const racer of racers) await server.racer(code, racer);
  bystander.send({ type: 'start' });
  await bystander.sees(({ state }) => state === 'playing');

  const heard = [];
  for (const [at, messages] of visits.entries()) {
    const client = await (at % 4 ? server.racer(code, racers[at % racers.length]) : server.connect(code));
    // A message that is too long makes the room hang up, so it has read all those before.
    for (const data of [...messages, TOO_LONG]) client.sendRaw(data);
    expect([1013, 4000]).toContain(await client.closed());
    expect(client.strays).toEqual([]);
    heard.push(...client.log.map(({ type, code }) => (type === 'error' ? code : type)));
  }
  bystander.giveUp();
  await bystander.next('ack');
  expect(bystander.strays).toEqual([]);
  return heard;
}

test('a room that is sent anything answers within its schema, and its race goes on', LONG, async () => {
  const server = await watchedServer();
  onTestFinished(server.stop);
  const visit = fc.array(message, { minLength: 1, maxLength: 14, size: 'max' });
  const answers = {};
  let sent = 0;
  for (let room = 0; room < ROOMS; room++) {
    const visits = fc.sample(visit, { seed: SEED + room, numRuns: VISITS });
    sent += visits.flat().length;
    for (const answer of await pester(server, visits)) answers[answer] = (answers[answer] ?? 0) + 1;
  }
  expect((await server.audit()).faults).toEqual([]);
  expect(Object.keys(answers)).toEqual(
    expect.arrayContaining(['invalid_request', 'illegal_move', 'conflict', 'sync']),
  );
  table(
    'Answers of live rooms',
    ['sockets', 'messages', ...Object.keys(answers)],
    [[ROOMS * VISITS, sent, ...Object.values(answers)]],
  );
});

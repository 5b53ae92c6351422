// Requests a second, against bare Hono routes behind the same middleware, in interleaved rounds.
import { padded } from '../support/moves.ts';
import { median, table, targets } from './report.ts';
import { rig, TODAY } from './rig.ts';

const CONNECTIONS = 8;
const ROUNDS = 9;
const READS = 3000;
const WRITES = 160;

const { online, solution, signUp, stop } = await rig();

async function rate(requests) {
  const queue = [...requests];
  const began = performance.now();
  await Promise.all(
    Array.from({ length: CONNECTIONS }, () =>
      online(async (send) => {
        while (queue.length > 0) await send(queue.pop());
      }),
    ),
  );
  return (requests.length / (performance.now() - began)) * 1000;
}

async function firstSolves() {
  const requests = [];
  for (let n = 0; n < WRITES; n++) {
    requests.push({
      path: `/puzzles/${TODAY}/scores`,
      token: await signUp(),
      body: { moves: padded(solution, 2 * (n % 60)) },
      expect: 201,
    });
  }
  return requests;
}

const KINDS = {
  'bare insert': () => Array(WRITES * 3).fill({ path: '/baseline/insert', body: { moves: solution } }),
  'verified first solve': firstSolves,
  'bare route': () => Array(READS).fill({ path: '/baseline/bare' }),
  "today's puzzle": () => Array(READS).fill({ path: '/puzzles/daily' }),
  "a ranking's first page": () => Array(READS).fill({ path: '/rankings/daily' }),
};

const rounds = [];
try {
  for (let round = 0; round <= ROUNDS; round++) {
    const rates = {};
    for (const [kind, make] of Object.entries(KINDS)) rates[kind] = await rate(await make());
    // The first round warms up.
    if (round > 0) rounds.push(rates);
  }
} finally {
  await stop();
}

const share = (kind, bare) => [
  `${kind}, % of the ${bare}`,
  median(rounds.map((rates) => (100 * rates[kind]) / rates[bare])),
];
table(
  'Throughput',
  ['request', 'a second'],
  Object.keys(KINDS).map((kind) => [kind, median(rounds.map((rates) => rates[kind]))]),
);
targets([
  [...share("today's puzzle", 'bare route'), 'at least', 80],
  [...share("a ranking's first page", 'bare route'), 'at least', 80],
  [...share('verified first solve', 'bare insert'), 'at least', 25],
]);

// Runs the stress tests at full size: all parts or those named, as in `npm run stress -- kills --seed 7`.
import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';

const PARTS: Record<string, string> = {
  kills: 'tests/stress/kills.test.ts',
  days: 'tests/stress/days.test.ts',
  restoring: 'tests/stress/restoring.test.ts',
  webhooks: 'tests/stress/webhooks.test.ts',
  faults: 'tests/worker/write-faults.test.ts',
  requests: 'tests/stress/requests.test.ts',
  pages: 'tests/stress/pages.test.ts',
  parsers: 'tests/stress/parsers.test.ts',
  limits: 'tests/stress/limits.test.ts',
  growth: 'tests/stress/growth.timed.ts',
};

function refuse(reason: string): never {
  console.error(
    `${reason}\nUsage: npm run stress -- [${Object.keys(PARTS).join('|')}]... [--seed N] [--kills N] [--requests N]`,
  );
  process.exit(2);
}

const OPTIONS = {
  seed: { type: 'string', default: String(randomInt(1e9)) },
  kills: { type: 'string', default: '20' },
  requests: { type: 'string', default: '100000' },
} as const;

function readArguments(): { values: Record<keyof typeof OPTIONS, string>; positionals: string[] } {
  try {
    return parseArgs({ options: OPTIONS, allowPositionals: true });
  } catch (error) {
    return refuse((error as Error).message);
  }
}

const { values, positionals: parts } = readArguments();

function wholeNumber(name: keyof typeof OPTIONS): string {
  const digits = values[name].replace(/[,_]/g, '');
  return /^\d{1,9}$/.test(digits)
    ? digits
    : refuse(`--${name} is a whole number of up to 9 digits, not "${values[name]}".`);
}

const [seed, kills, requests] = [wholeNumber('seed'), wholeNumber('kills'), wholeNumber('requests')];
const files = (parts.length > 0 ? parts : Object.keys(PARTS)).map((part) =>
  Object.hasOwn(PARTS, part) ? (PARTS[part] as string) : refuse(`There is no part "${part}".`),
);

console.log(`Seed ${seed}. Node ${process.version} on ${cpus().length} cores of ${cpus()[0]?.model}`);
const { status } = spawnSync(
  process.execPath,
  ['node_modules/vitest/vitest.mjs', 'run', '--no-file-parallelism', ...files],
  {
    stdio: 'inherit',
    env: { ...process.env, STRESS_SEED: seed, STRESS_KILLS: kills, STRESS_REQUESTS: requests },
  },
);
console.log(
  `To make the same choices again: npm run stress -- ${[...parts, '--seed', seed, '--kills', kills, '--requests', requests].join(' ')}`,
);
process.exit(status ?? 1);

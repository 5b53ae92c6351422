// Runs the benchmarks of tests/bench: all, or those named, as in `npm run bench -- solver`.
// `fair-play` is followed by a file: `npm run bench -- fair-play FILE`.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolve } from 'node:path';

const all = readdirSync('tests/bench').flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
const asked = process.argv.slice(2);

const afterFairPlay = asked.indexOf('fair-play') + 1;
const solves = afterFairPlay > 0 ? asked[afterFairPlay] : undefined;
if (solves && !all.includes(solves)) {
  asked.splice(afterFairPlay, 1);
  // npm runs a script in the project's folder, and says in INIT_CWD where it was called.
  process.env.HUMAN_SOLVES = resolve(process.env.INIT_CWD ?? '.', solves);
}

const unknown = asked.find((name) => !all.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${all.join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0]?.model}`);
for (const name of asked.length > 0 ? asked : all) await import(`../tests/bench/${name}.bench.ts`);

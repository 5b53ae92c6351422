// Runs the benchmarks of tests/bench: all, or those named, as in `npm run bench -- solver`.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';

const all = readdirSync('tests/bench').flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !all.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${all.join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0]?.model}`);
for (const name of asked.length > 0 ? asked : all) await import(`../tests/bench/${name}.bench.ts`);

// Runs the tests. Arguments go to Vitest: `npm test -- --project worker`.
import { spawnSync } from 'node:child_process';
import { parseCLI } from 'vitest/node';
import { ensureChromium } from './chromium.ts';

const args = ['run', ...process.argv.slice(2)];
const { filter, options } = parseCLI(['vitest', ...args]);
// A slow test runs only if it is asked for, by its project or by its file.
if (filter.length === 0 && !options.project && !options.config) args.push('--project=!slow');

const { status } = spawnSync(process.execPath, ['node_modules/vitest/vitest.mjs', ...args], {
  stdio: 'inherit',
  env: { ...process.env, CHROME_PATH: ensureChromium() },
});
process.exit(status ?? 1);

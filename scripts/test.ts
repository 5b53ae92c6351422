// Runs every suite. Arguments go to Vitest: `npm test -- --project worker`.
import { spawnSync } from 'node:child_process';
import { ensureChromium } from './chromium.ts';

const { status } = spawnSync(
  process.execPath,
  ['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)],
  {
    stdio: 'inherit',
    env: { ...process.env, CHROME_PATH: ensureChromium() },
  },
);
process.exit(status ?? 1);

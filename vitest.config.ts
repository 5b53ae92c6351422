import { availableParallelism } from 'node:os';
import { cloudflareTest, readD1Migrations } from '@cloudflare/vitest-pool-workers';
import { defineConfig } from 'vitest/config';

process.env.CLOUDFLARE_CF_FETCH_ENABLED = 'false';
process.env.WRANGLER_SEND_METRICS = 'false';

const IS_STRESS_RUN = process.env.STRESS_SEED !== undefined;

const BUNDLED = [
  'obscenity',
  '@simplewebauthn/server',
  '@simplewebauthn/server/helpers',
  'zod',
  '@hono/zod-openapi',
  'drizzle-orm',
  'drizzle-orm/sqlite-core',
  'drizzle-orm/sqlite-proxy',
];

export default defineConfig({
  test: {
    silent: 'passed-only',
    provide: { seed: process.env.TEST_SEED ?? '15' },
    // Tests spend part of their time waiting, so a small machine is kept busy by one more than it has cores.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // Without `isolate`, a project's files share the modules that they import, which saves each some seconds.
    projects: [
      { extends: true, test: { name: 'unit', include: ['tests/{cli,shared,scripts,project}/**/*.test.ts'] } },
      {
        extends: true,
        plugins: [
          cloudflareTest(async () => ({
            wrangler: { configPath: './wrangler.toml' },
            miniflare: { bindings: { MIGRATIONS: await readD1Migrations('migrations') } },
          })),
        ],
        test: {
          name: 'worker',
          isolate: false,
          include: ['tests/worker/**/*.test.ts'],
          setupFiles: ['tests/worker/seed.ts', 'tests/worker/audit.ts', 'tests/worker/clean-up.ts'],
          // Hundreds of small modules load slowly one by one, and obscenity's CommonJS does not load at all.
          deps: { optimizer: { ssr: { enabled: true, include: BUNDLED } } },
        },
      },
      {
        extends: true,
        test: {
          name: 'stress',
          // What goes by the clock runs only under `npm run stress`.
          include: [`tests/stress/*.${IS_STRESS_RUN ? '{test,timed}' : 'test'}.ts`],
          disableConsoleIntercept: IS_STRESS_RUN,
        },
      },
      { extends: true, test: { name: 'browser', isolate: false, include: ['tests/browser/**/*.test.ts'] } },
      { extends: true, test: { name: 'release', include: ['tests/release/**/*.test.ts'] } },
    ],
  },
});

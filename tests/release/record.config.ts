import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    globalSetup: 'tests/support/temporary-folder.ts',
    provide: { seed: 'record' },
    include: ['tests/release/record.ts'],
    testTimeout: 600_000,
    hookTimeout: 120_000,
  },
});

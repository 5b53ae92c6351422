// The benchmarks take too long to run here, and the type check leaves them out. This finds a broken import.
import { readdirSync } from 'node:fs';
import { build } from 'esbuild';
import { expect, test } from 'vitest';

const BENCHMARKS = readdirSync('tests/bench').filter((name) => name.endsWith('.bench.ts'));

/** The modules that a file needs and only workerd has. It throws if a file or an export is missing. */
async function workerdModulesOf(file) {
  const { metafile } = await build({
    entryPoints: [file],
    bundle: true,
    write: false,
    metafile: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
    logLevel: 'silent',
  });
  const imported = Object.values(metafile.inputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  return imported.filter((path) => path.startsWith('cloudflare:'));
}

test.each(BENCHMARKS)('%s imports only what Node can load', async (name) => {
  expect(await workerdModulesOf(`tests/bench/${name}`)).toEqual([]);
});

test('the check finds what the Worker needs from workerd', async () => {
  expect(await workerdModulesOf('worker/index.ts')).toContain('cloudflare:workers');
});

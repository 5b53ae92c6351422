import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { type BuildOptions, build } from 'esbuild';
import type { Files } from '../build/output.ts';

type Entries = Record<string, string>;

/** Nothing is minified: that is for the user's bundler, and stack traces stay readable. */
async function bundle(options: BuildOptions, finish: (code: string) => string = String): Promise<Files> {
  const { outputFiles = [] } = await build({
    bundle: true,
    splitting: true,
    format: 'esm',
    target: 'es2022',
    charset: 'utf8',
    outdir: 'out',
    write: false,
    ...options,
  });
  return new Map(outputFiles.map(({ path, text }) => [relative('out', path), Buffer.from(finish(text))]));
}

/** One build, so that the entries share one copy of the engine. Being neutral, it refuses Node's modules. */
export function bundleLibrary(entryPoints: Entries): Promise<Files> {
  return bundle({ entryPoints, platform: 'neutral', chunkNames: 'chunks/[hash]' });
}

/** Languages and retries are imported from the API by address. Unmarked, webpack would look for them itself. */
function markRemoteImports(code: string): string {
  return code.replace(/\bimport\((?=\w)/g, '$&/* webpackIgnore: true */ /* @vite-ignore */ ');
}

export async function bundleElements(): Promise<Files> {
  const browser = await bundle(
    {
      entryPoints: { 'elements/browser': 'widget/bundled.ts' },
      chunkNames: 'elements/[name]-[hash]',
      loader: { '.css': 'text' },
    },
    markRemoteImports,
  );
  return new Map([
    ...browser,
    ['elements/server.js', Buffer.from('// A server has no tags to define.\nexport {};\n')],
    ['types/elements.d.ts', readFileSync('widget/tags.d.ts')],
  ]);
}

/** Wrangler and Miniflare belong to the operator's project, and only serving and deploying load them. */
export function bundleCommands(entryPoints: Entries): Promise<Files> {
  return bundle(
    {
      entryPoints,
      platform: 'node',
      external: ['wrangler', 'miniflare'],
      entryNames: 'bin/[name]',
      chunkNames: 'bin/chunks/[name]-[hash]',
    },
    (code) => (code.startsWith('#!') ? code : `#!/usr/bin/env node\n${code}`),
  );
}

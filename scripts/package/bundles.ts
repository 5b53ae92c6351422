import { relative } from 'node:path';
import { type BuildOptions, build } from 'esbuild';
import { describeTags, makeManifest } from '../build/manifest.ts';
import type { Files } from '../build/output.ts';
import { litStyleSheets } from '../build/style-sheets.ts';
import { makeTypings } from '../build/typings.ts';

type Entries = Record<string, string>;

/** Nothing is minified: that is for the user's bundler, and stack traces stay readable. */
async function bundle(options: BuildOptions): Promise<Files> {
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
  return new Map(outputFiles.map(({ path, contents }) => [relative('out', path), contents]));
}

/** One build, so that the entries share one copy of the engine. Being neutral, it refuses Node's modules. */
export function bundleLibrary(entryPoints: Entries): Promise<Files> {
  return bundle({ entryPoints, platform: 'neutral', chunkNames: 'chunks/[hash]' });
}

export async function bundleElements(): Promise<Files> {
  const browser = await bundle({
    entryPoints: { 'elements/browser': 'widget/bundled.ts' },
    chunkNames: 'elements/[name]-[hash]',
    plugins: [litStyleSheets],
  });
  const tags = describeTags();
  return new Map([
    ...browser,
    ['elements/server.js', Buffer.from('// A server has no tags to define.\nexport {};\n')],
    ['types/elements.d.ts', Buffer.from(makeTypings(tags))],
    ['custom-elements.json', Buffer.from(makeManifest(tags, 'dist/package/elements/browser.js'))],
  ]);
}

/** Wrangler and Miniflare belong to the operator's project, and only serving and deploying load them. */
export function bundleCommands(entryPoints: Entries): Promise<Files> {
  return bundle({
    entryPoints,
    platform: 'node',
    external: ['wrangler', 'miniflare'],
    entryNames: 'bin/[name]',
    chunkNames: 'bin/chunks/[name]-[hash]',
    banner: { js: '#!/usr/bin/env node' },
  });
}

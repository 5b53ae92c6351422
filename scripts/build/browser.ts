import { readdirSync, readFileSync } from 'node:fs';
import { basename, relative } from 'node:path';
import { type BuildOptions, build, type Plugin, transform } from 'esbuild';
import type { Files } from './output.ts';

/** A style sheet is imported as minified text, for an element to adopt. */
const styleSheetsAsText: Plugin = {
  name: 'style-sheets-as-text',
  setup(bundler): void {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path, 'utf8'), { loader: 'css', minify: true });
      return { contents: code.trim(), loader: 'text' };
    });
  },
};

/** Drops the indentation inside templates. Only a line break with spaces after it is touched, and code has none. */
function squeeze(code: string): string {
  return code.replace(/(?<=[>}`])\n +(?=[<`]|\$\{)/g, '').replace(/\n {2,}/g, ' ');
}

/**
 * esbuild makes a chunk for each set of entries that shares some code. When every part reaches all of the
 * elements, what the page needs first is one chunk, which compresses better and costs one request.
 */
const oneCoreChunk: Plugin = {
  name: 'one-core-chunk',
  setup(bundler): void {
    bundler.onLoad({ filter: /widget[\\/]lazy[\\/]/ }, ({ path }) => ({
      contents: `import '../elements.ts';${readFileSync(path, 'utf8')}`,
      loader: 'ts',
    }));
  },
};

function entriesIn(folder: string, outFolder: string): Record<string, string> {
  return Object.fromEntries(
    readdirSync(folder)
      .filter((file) => file.endsWith('.ts'))
      .map((file) => [`${outFolder}/${basename(file, '.ts')}`, `${folder}/${file}`]),
  );
}

async function bundle(options: BuildOptions): Promise<Files> {
  const { outputFiles = [] } = await build({
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    charset: 'utf8',
    legalComments: 'none',
    outdir: 'out',
    write: false,
    plugins: [styleSheetsAsText],
    ...options,
  });
  return new Map(outputFiles.map(({ path, text }) => [relative('out', path), Buffer.from(squeeze(text))]));
}

/**
 * `/widget.js`, and what it loads on demand. Those parts keep their names from one release to the next,
 * so a page that was open during a deploy still finds them. Only the chunks that they share are hashed.
 */
export function bundleWidget(): Promise<Files> {
  return bundle({
    entryPoints: {
      widget: 'widget/index.ts',
      ...entriesIn('widget/lazy', 'widget'),
      ...entriesIn('widget/languages', 'widget'),
    },
    plugins: [styleSheetsAsText, oneCoreChunk],
    chunkNames: 'chunks/[hash]',
  });
}

export function bundleSite(): Promise<Files> {
  return bundle({ entryPoints: entriesIn('site/scripts', 'site'), chunkNames: 'chunks/site-[hash]' });
}

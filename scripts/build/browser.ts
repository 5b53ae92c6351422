import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import { type BuildOptions, build, type Plugin, transform } from 'esbuild';
import type { Files } from './output.ts';

const PARTS = 'widget/lazy';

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

const COMMON = {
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
} satisfies BuildOptions;

/** Drops the indentation inside templates. Only a line break with spaces after it is touched, and code has none. */
function squeeze(code: string): string {
  return code.replace(/(?<=[>}`])\n +(?=[<`]|\$\{)/g, '').replace(/\n {2,}/g, ' ');
}

/** The files that `entry` needs before it can run. */
async function staticImports(entry: string): Promise<Set<string>> {
  const { metafile } = await build({ ...COMMON, splitting: false, entryPoints: [entry], metafile: true });
  const files = new Set([entry]);
  for (const file of files) {
    for (const { path, kind } of metafile.inputs[file]?.imports ?? []) {
      if (kind !== 'dynamic-import') files.add(path);
    }
  }
  return new Set([...files].map((file) => resolve(file)));
}

/**
 * esbuild makes a chunk for each set of entries that shares some code. Here there is one, the core: every
 * part reaches all of it, and has its own copy of whatever else it needs. A browser remembers that an import
 * failed, so a retry could never get past a second shared chunk. And a part costs one request.
 */
function selfContainedParts(core: Set<string>): Plugin {
  return {
    name: 'self-contained-parts',
    setup(bundler): void {
      bundler.onLoad({ filter: /\.[jt]s$/ }, ({ path, suffix }) => {
        const isPart = !suffix && dirname(path) === resolve(PARTS);
        if (!isPart && !suffix) return undefined;
        const contents = (isPart ? "import '../elements.ts';" : '') + readFileSync(path, 'utf8');
        return { contents, loader: 'default', pluginData: suffix || `?${basename(path)}` };
      });
      // A file with a suffix is a module apart from the same file with another. Its imports inherit the suffix.
      bundler.onResolve({ filter: /./ }, async ({ path, kind, resolveDir, pluginData: suffix }) => {
        if (!suffix || kind !== 'import-statement') return undefined;
        const found = await bundler.resolve(path, { kind, resolveDir });
        return core.has(found.path) || found.errors.length > 0 ? undefined : { ...found, suffix };
      });
    },
  };
}

function entriesIn(folder: string, outFolder: string): Record<string, string> {
  return Object.fromEntries(
    readdirSync(folder)
      .filter((file) => file.endsWith('.ts'))
      .map((file) => [`${outFolder}/${basename(file, '.ts')}`, `${folder}/${file}`]),
  );
}

async function bundle(options: BuildOptions): Promise<Files> {
  const { outputFiles = [] } = await build({ ...COMMON, ...options });
  return new Map(outputFiles.map(({ path, text }) => [relative('out', path), Buffer.from(squeeze(text))]));
}

/**
 * `/widget.js`, and what it loads on demand. Those parts keep their names from one release to the next,
 * so a page that was open during a deploy still finds them. Only the core that they share is hashed.
 */
export async function bundleWidget(): Promise<Files> {
  return bundle({
    entryPoints: {
      widget: 'widget/index.ts',
      ...entriesIn(PARTS, 'widget'),
      ...entriesIn('widget/languages', 'widget'),
    },
    plugins: [styleSheetsAsText, selfContainedParts(await staticImports('widget/index.ts'))],
    chunkNames: 'chunks/[hash]',
  });
}

export function bundleSite(): Promise<Files> {
  return bundle({ entryPoints: entriesIn('site/scripts', 'site'), chunkNames: 'chunks/site-[hash]' });
}

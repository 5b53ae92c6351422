import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, relative, resolve } from 'node:path';
import { type BuildOptions, build, type Metafile, type Plugin } from 'esbuild';
import type { Files } from './output.ts';
import { moveCoreIntoScript } from './script.ts';
import { litStyleSheets } from './style-sheets.ts';

/** These pages have elements of their own. Built like lazy files, they share the widget's code and its store. */
const PAGES_WITH_ELEMENTS = ['site/account', 'site/archive', 'site/builder'];

const COMMON = {
  bundle: true,
  splitting: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  charset: 'utf8',
  legalComments: 'none',
  // Stated, as esbuild does not look for one for a file that a plugin has resolved.
  tsconfig: 'tsconfig.base.json',
  outdir: 'out',
  write: false,
  plugins: [litStyleSheets],
} satisfies BuildOptions;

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
 * esbuild makes a chunk for each set of entries that shares some code. Here there is only one, the core: each
 * of `entries` imports all of it, and has its own copy of whatever else it needs. So it costs one request, and
 * can be retried under a new address. A second shared chunk could not be: a browser remembers a failed import.
 */
function oneSharedChunk(core: Set<string>, entries: string[]): Plugin {
  const entryPaths = new Set(entries.map((entry) => resolve(entry)));
  const importCore = `import ${JSON.stringify(resolve('widget/elements.ts'))};`;
  return {
    name: 'one-shared-chunk',
    setup(bundler): void {
      bundler.onLoad({ filter: /\.[jt]s$/ }, ({ path, suffix }) => {
        const isEntry = !suffix && entryPaths.has(path);
        if (!isEntry && !suffix) return undefined;
        const contents = (isEntry ? importCore : '') + readFileSync(path, 'utf8');
        return { contents, loader: 'default', pluginData: suffix || `?${relative('.', path)}` };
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

function entriesIn(folder: string, outFolder: string): { in: string; out: string }[] {
  return readdirSync(folder)
    .filter((file) => file.endsWith('.ts'))
    .map((file) => ({ in: `${folder}/${file}`, out: `${outFolder}/${basename(file, '.ts')}` }));
}

async function bundle(options: BuildOptions): Promise<[Files, Metafile]> {
  const { outputFiles = [], metafile } = await build({ ...COMMON, ...options, metafile: true });
  return [new Map(outputFiles.map(({ path, contents }) => [relative('out', path), contents])), metafile];
}

/**
 * `/widget.js`, and what it loads on demand. Those files keep their names from one release to the next,
 * so a page that was open during a deploy still finds them.
 */
export async function bundleWidget(): Promise<Files> {
  const pages = entriesIn('site/scripts', 'site').filter(({ out }) => PAGES_WITH_ELEMENTS.includes(out));
  const features = readdirSync('widget')
    .map((name) => ({ in: `widget/${name}/index.ts`, out: `widget/${name}` }))
    .filter((entry) => existsSync(entry.in));
  const translations = entriesIn('widget/strings', 'widget').filter(
    ({ out }) => out !== 'widget/translation',
  );
  const onCore = [...features, ...pages];
  const core = await staticImports('widget/index.ts');
  const built = await bundle({
    entryPoints: [{ in: 'widget/index.ts', out: 'widget' }, ...onCore, ...translations],
    plugins: [
      litStyleSheets,
      oneSharedChunk(
        core,
        onCore.map((entry) => entry.in),
      ),
    ],
    chunkNames: 'chunks/[hash]',
  });
  return moveCoreIntoScript(...built);
}

export async function bundleSite(): Promise<Files> {
  const entryPoints = entriesIn('site/scripts', 'site').filter(
    ({ out }) => !PAGES_WITH_ELEMENTS.includes(out),
  );
  const [files] = await bundle({ entryPoints, chunkNames: 'chunks/site-[hash]' });
  return files;
}

/** `/resize.js`, for other sites' pages. */
export async function bundleResizer(): Promise<Files> {
  const [files] = await bundle({ entryPoints: ['site/resize.ts'], format: 'iife', splitting: false });
  return files;
}

// `/widget.js` must run as a module, as a classic script, and as a copy in another folder. So it can import nothing:
// it holds the core itself, and leaves it in a global for the lazy files.
import { posix } from 'node:path';
import { type BuildOptions, build, type Metafile, type Plugin } from 'esbuild';
import { minify } from 'terser';
import type { Files } from './output.ts';

const SCRIPT = 'widget.js';

/** Serves the files of the first build to the second. Their dynamic imports stay as they are. */
function fromMemory(read: (name: string) => string | Uint8Array | undefined): Plugin {
  return {
    name: 'from-memory',
    setup(bundler): void {
      bundler.onResolve({ filter: /./ }, ({ path, importer, kind }) =>
        kind === 'dynamic-import'
          ? { path, external: true }
          : {
              path: posix.join(kind === 'entry-point' ? '' : posix.dirname(importer), path),
              namespace: 'built',
            },
      );
      bundler.onLoad({ filter: /./, namespace: 'built' }, ({ path }) => ({ contents: read(path) }));
    },
  };
}

async function rebuild(
  entry: string,
  read: Parameters<typeof fromMemory>[0],
  options: BuildOptions,
): Promise<Buffer> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: 'es2022',
    plugins: [fromMemory(read)],
    ...options,
    write: false,
  });
  return Buffer.concat(outputFiles.map(({ contents }) => contents));
}

/** Turns a build whose entries share the core as a chunk into one with no chunks, in which the script holds the core. */
export async function moveCoreIntoScript(files: Files, { outputs }: Metafile): Promise<Files> {
  const shared = Object.entries(outputs).find(([, { inputs }]) => 'widget/elements.ts' in inputs);
  if (!shared) throw new Error('No chunk holds the core.');
  const [path, { exports }] = shared;
  const core = posix.relative('out', path);
  // The chunk's name holds its hash, so a lazy file never takes the core of another release.
  const global = `globalThis[Symbol.for(${JSON.stringify(`slideboard/${core}`)})]`;
  const names = `{${exports}}`;
  // A list is 250 bytes smaller than an object, once gzipped.
  const list = `[${exports}]`;
  const script = `import ${names} from './${core}'; import './${SCRIPT}'; ${global} ??= ${list};`;
  const standIn = `if (!${global}) await import('../${SCRIPT}?${posix.parse(core).name}'); export const ${list} = ${global};`;

  const result: Files = new Map();
  for (const name of files.keys()) {
    if (name === SCRIPT) {
      const read = (file: string): string | Uint8Array | undefined =>
        file === 'script.js' ? script : files.get(file);
      const bundled = await rebuild('script.js', read, { format: 'iife', banner: { js: '"use strict";' } });
      // Once minified, only templates span lines, and HTML makes nothing of their indentation.
      const flush = bundled.toString().replace(/\n +/g, '\n');
      // Terser gets it 2% smaller than esbuild does. It is all ASCII, as a classic script is read in its page's encoding.
      const { code = '' } = await minify(flush, {
        ecma: 2020,
        compress: { passes: 2 },
        format: { ascii_only: true },
      });
      result.set(name, Buffer.from(code));
    } else if (!name.startsWith('chunks/')) {
      const read = (file: string): string | Uint8Array | undefined =>
        file === core ? standIn : files.get(file);
      result.set(name, await rebuild(name, read, { format: 'esm', charset: 'utf8' }));
    }
  }
  return result;
}

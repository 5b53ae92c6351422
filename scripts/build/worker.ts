import { build } from 'esbuild';
import { Miniflare } from 'miniflare';

/** A Worker's entry as one module, as wrangler would make it. */
export async function bundleWorker(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    format: 'esm',
    target: 'es2022',
    conditions: ['workerd', 'worker'],
    minify: true,
    external: ['cloudflare:*'],
    write: false,
  });
  return outputFiles.map((file) => file.text).join('');
}

/** The OpenAPI documents by their file names, from the routes themselves, run on workerd. */
export async function describeApi(): Promise<Map<string, Buffer>> {
  const script = await bundleWorker('worker/openapi.ts');
  const runtime = new Miniflare({
    modules: [{ type: 'ESModule', path: 'openapi.js', contents: script }],
    compatibilityDate: '2026-04-01',
    cf: false,
  });
  try {
    const files = new Map<string, Buffer>();
    for (const name of ['openapi.json', 'openapi-play.json']) {
      const response = await runtime.dispatchFetch(`http://localhost/${name}`);
      if (!response.ok) throw new Error(`The routes cannot be described: ${await response.text()}`);
      files.set(name, Buffer.from(JSON.stringify(await response.json(), null, 1)));
    }
    return files;
  } finally {
    await runtime.dispose();
  }
}

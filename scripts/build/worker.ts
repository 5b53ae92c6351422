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

/** The OpenAPI document, from the routes themselves, run on workerd. */
export async function describeApi(): Promise<string> {
  const script = await bundleWorker('worker/openapi.ts');
  const runtime = new Miniflare({
    modules: [{ type: 'ESModule', path: 'openapi.js', contents: script }],
    compatibilityDate: '2026-04-01',
    cf: false,
  });
  try {
    const response = await runtime.dispatchFetch('http://localhost/');
    if (!response.ok) throw new Error(`The routes cannot be described: ${await response.text()}`);
    return JSON.stringify(await response.json(), null, 1);
  } finally {
    await runtime.dispose();
  }
}

import { unstable_readConfig as readConfig } from 'wrangler';
import type { Files } from '../build/output.ts';
import { bundleWorker } from '../build/worker.ts';

/** The types name none of Cloudflare's own, which a user may not have installed. */
const HANDLER = `/**
 * The whole Worker, to serve as it is or behind code of your own.
 *
 * @example
 * export default { ...worker, fetch: (request, env, context) => worker.fetch(request, env, context) };
 */
declare const worker: {
  fetch(request: Request, env: object, context: object): Response | Promise<Response>;
  scheduled(controller: object, env: object, context: object): void | Promise<void>;
};
export default worker;
`;

const declareClass = (name: string): string => `/**
 * A Durable Object class that wrangler.toml names. A Worker of your own must export it too.
 *
 * @example
 * export { ${name} } from 'slideboard/worker';
 */
export declare class ${name} {
  constructor(state: object, env: object);
}
`;

/** The Worker that wrangler.toml describes, with a declaration for each of its Durable Object classes. */
export async function packageWorker(): Promise<Files> {
  const { main, durable_objects: objects } = readConfig({ config: 'wrangler.toml' });
  if (!main) throw new Error('wrangler.toml names no main.');
  const bindings: { class_name: string }[] = objects.bindings;
  const classes = [...new Set(bindings.map((binding) => binding.class_name))].map(declareClass);
  return new Map([
    ['worker.js', Buffer.from(await bundleWorker(main))],
    ['types/worker.d.ts', Buffer.from([...classes, HANDLER].join(''))],
  ]);
}

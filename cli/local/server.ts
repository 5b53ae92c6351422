import { join } from 'node:path';
import { Miniflare, type WorkerOptions } from 'miniflare';
import {
  unstable_getMiniflareWorkerOptions as optionsFor,
  unstable_readConfig as readConfig,
} from 'wrangler';
import { type LocalDatabase, migrate } from './migrate.ts';
import { steadyWait } from './steady-wait.ts';

/**
 * What the Worker may connect to: the internet, and loopback. Miniflare would also allow private networks,
 * where a webhook could then reach a server through a public name that resolves to it.
 */
const OUTBOUND = { network: { allow: ['public', 'local'], tlsOptions: { trustBrowserCas: true } } };

const NO_WORKER = {
  modules: [{ type: 'ESModule' as const, path: 'empty.js', contents: 'export default {}' }],
  durableObjects: {},
  assets: undefined,
};

interface LocalOptions {
  /** The bundled Worker. */
  script: string;
  /** Any free port by default. */
  port?: number;
  /** Where the database lives. With none, nothing outlasts the server. */
  dataDir?: string;
  /** Variables and secrets, over those of wrangler.toml and .dev.vars. */
  vars?: Record<string, string>;
  /** Miniflare's own options, over those that wrangler.toml gives. */
  overrides?: Partial<WorkerOptions>;
}

interface LocalServer {
  url: string;
  db: LocalDatabase;
  runtime: Miniflare;
  stop(): Promise<void>;
}

/** The Worker on workerd, with the bindings of ./wrangler.toml and a migrated database. It needs no account. */
export async function serve({
  script,
  port = 0,
  dataDir,
  vars,
  overrides,
}: LocalOptions): Promise<LocalServer> {
  const config = readConfig({ config: 'wrangler.toml' });
  const { workerOptions } = optionsFor(config);
  const options = {
    ...workerOptions,
    name: config.name,
    modules: [{ type: 'ESModule', path: 'worker.js', contents: script }],
    bindings: { ...workerOptions.bindings, ...vars },
    outboundService: OUTBOUND,
    ...overrides,
    cf: false,
    host: '127.0.0.1',
    // The layout of `wrangler --persist-to`, so that wrangler's commands can open the same database.
    defaultPersistRoot: dataDir && join(dataDir, 'v3'),
  } as ConstructorParameters<typeof Miniflare>[0];

  steadyWait();
  // The Worker starts only after the migrations, so that no request and no alarm meets an old database.
  const runtime = new Miniflare({ ...options, ...NO_WORKER });
  try {
    await migrate(await runtime.getD1Database('DB'), config.d1_databases[0]?.migrations_dir ?? 'migrations');
    await runtime.setOptions({ ...options, port });
    const url = `http://localhost:${(await runtime.ready).port}`;
    return { url, db: await runtime.getD1Database('DB'), runtime, stop: () => runtime.dispose() };
  } catch (error) {
    await runtime.dispose().catch(() => {});
    throw error;
  }
}

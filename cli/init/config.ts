import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const CONFIG = 'wrangler.toml';
export const PACKAGED_WORKER = 'dist/package/worker.js';

/** The package's own wrangler.toml, with its paths leading into the installed package. */
export function projectConfig(packageFolder: string): string {
  return readFileSync(join(packageFolder, CONFIG), 'utf8')
    .replaceAll('\r\n', '\n')
    .replace(/^main = .*/m, `main = "${PACKAGED_WORKER}"`)
    .replace(/^(main|directory|migrations_dir) = "/gm, '$&node_modules/slideboard/');
}

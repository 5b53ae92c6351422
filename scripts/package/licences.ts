import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Files } from '../build/output.ts';

/** esbuild names each source in a comment above its code. */
const BUNDLED_FROM = /^\/\/ (\S*node_modules\/(?:@[^/]+\/)?[^/]+)\//gm;

function noticeOf(folder: string): string {
  const { name, version, license }: Record<string, string> = JSON.parse(
    readFileSync(join(folder, 'package.json'), 'utf8'),
  );
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`.trim();
}

/** The licences of the libraries whose code is in these bundles. */
export function collectLicences(bundles: Files): Uint8Array {
  const code = Buffer.concat([...bundles.values()]).toString();
  const folders = new Set([...code.matchAll(BUNDLED_FROM)].flatMap(([, folder]) => folder ?? []));
  return Buffer.from(`${[...folders].sort().map(noticeOf).join('\n\n----\n\n')}\n`);
}

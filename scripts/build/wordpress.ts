import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { zipSync } from 'fflate';
import { type Files, readFolder } from './output.ts';

/** In local time, as a zip stores it. With a fixed date, the same sources give the same bytes. */
const MODIFIED = new Date(2026, 0, 1);

/** `/slideboard-wordpress.zip`. Its scripts are not minified, so that a site's owner can read them. */
export async function zipPlugin(): Promise<Files> {
  const { version }: { version: string } = JSON.parse(readFileSync('package.json', 'utf8'));
  const { outputFiles } = await build({
    entryPoints: ['wordpress/view.ts', 'wordpress/view.css', 'wordpress/editor.ts'],
    bundle: true,
    format: 'iife',
    target: 'es2022',
    charset: 'utf8',
    outdir: 'out',
    write: false,
  });
  const files: Files = new Map([['LICENSE', readFileSync('LICENSE')]]);
  for (const [name, contents] of readFolder('wordpress/plugin'))
    files.set(name.replaceAll('\\', '/'), Buffer.from(`${contents}`.replaceAll('{{version}}', version)));
  for (const { path, contents } of outputFiles) files.set(basename(path), contents);
  const zip = zipSync({ slideboard: Object.fromEntries(files) }, { mtime: MODIFIED });
  return new Map([['slideboard-wordpress.zip', zip]]);
}

// Runs scripts/NAME.ts, after installing what it needs. Plain JavaScript: nothing is installed yet.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const STAMP = 'node_modules/.slideboard-lock';

/** @returns {boolean} whether node_modules holds what the lockfile asks for on every platform */
function holdsLockedVersions() {
  /** @type {Record<string, { version: string, optional?: boolean }>} */
  const locked = JSON.parse(readFileSync('package-lock.json', 'utf8')).packages;
  return Object.entries(locked).every(([folder, { version, optional }]) => {
    const manifest = `${folder}/package.json`;
    if (!folder || optional) return true;
    return existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === version;
  });
}

/** @returns {void} */
function install() {
  const lock = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === lock) return;
  if (!holdsLockedVersions()) {
    // On standard error, as a script's own output may be piped.
    console.error('Installing dependencies…');
    const { status } = spawnSync('npm ci --include=dev --no-audit --no-fund --dry-run=false', {
      shell: true,
      stdio: ['ignore', process.stderr, 'inherit'],
    });
    if (status !== 0) process.exit(status ?? 1);
  }
  writeFileSync(STAMP, lock);
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
install();

const names = process.argv.splice(2, 1)[0]?.split(',') ?? [];
const { register } = await import('tsx/esm/api');
register();
for (const name of names) await import(`./${name}.ts`);

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

/** Files by their path within an output folder. */
export type Files = Map<string, Uint8Array>;

function listFiles(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? listFiles(join(folder, entry.name)) : [join(folder, entry.name)],
  );
}

export function readFolder(folder: string): Files {
  return new Map(listFiles(folder).map((path) => [relative(folder, path), readFileSync(path)]));
}

/** Makes a folder hold just these files. Unchanged ones are left alone, as a server may be reading them. */
export function writeFolder(folder: string, files: Files): void {
  const old = readFolder(folder);
  for (const [name, contents] of files) {
    const before = old.get(name);
    old.delete(name);
    if (before && Buffer.compare(before, contents) === 0) continue;
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  for (const name of old.keys()) rmSync(join(folder, name), { force: true });
}

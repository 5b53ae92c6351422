// Vitest's global setup. Shared servers and browsers live until their process is ended, and cannot clear up then.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';

/** Gives the run a temporary folder of its own, and removes it afterwards. */
export default function setup() {
  // Each project runs this. Nested folders would make the path of Chromium's socket too long.
  if (basename(tmpdir()).startsWith('tests-')) return undefined;
  const folder = mkdtempSync(join(tmpdir(), 'tests-'));
  Object.assign(process.env, { TMPDIR: folder, TEMP: folder });
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

// Vitest's global setup. Shared servers and browsers live until their process is ended, and cannot clear up then.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Gives the run a temporary folder of its own, and removes it afterwards. */
export default function setup() {
  const folder = mkdtempSync(join(tmpdir(), 'tests-'));
  Object.assign(process.env, { TMPDIR: folder, TEMP: folder });
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';

const COMMITS = { '1.0.0': 'd9ddcc0', '1.1.0': '162d935' };

/** Unpacks a release from git's history, where it finds this checkout's packages. Gives its folder. */
export function unpackRelease(version, ...paths) {
  const root = `node_modules/.cache/slideboard-${version}`;
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });
  const archive = execFileSync('git', ['archive', COMMITS[version], ...paths], { maxBuffer: 1e8 });
  execFileSync('tar', ['-x', '-C', root], { input: archive });
  return root;
}

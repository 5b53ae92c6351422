import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';

const COMMIT_OF_1_0_0 = 'd9ddcc0';

/** Unpacks folders of release 1.0.0 from git's history, where they find this checkout's packages. Gives their parent. */
export function unpackRelease(...folders) {
  const root = 'node_modules/.cache/slideboard-1.0.0';
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });
  const archive = execFileSync('git', ['archive', COMMIT_OF_1_0_0, ...folders], { maxBuffer: 1e8 });
  execFileSync('tar', ['-x', '-C', root], { input: archive });
  return root;
}

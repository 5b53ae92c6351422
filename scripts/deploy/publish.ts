import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DEPLOY_CONFIG } from './config.ts';
import { DeployError } from './error.ts';
import { hasTerminal, type Wrangler } from './wrangler.ts';

/** A line of wrangler's output file. */
interface OutputEntry {
  type: string;
  version_id?: string | null;
  targets?: string[];
}

const SUBDOMAIN_ADVICE =
  'If the account has no workers.dev subdomain yet, run this in a terminal, where wrangler offers to register one.';

/** Deploys, and gives wrangler's list of targets: addresses, routes and schedules. */
export function publish(wrangler: Wrangler): string[] {
  // The address comes from a file: capturing the output would silence wrangler's questions.
  const folder = mkdtempSync(join(tmpdir(), 'slideboard-deploy-'));
  const output = join(folder, 'output.ndjson');
  try {
    writeFileSync(output, '');
    if (!wrangler.attach(['deploy', '--config', DEPLOY_CONFIG], { WRANGLER_OUTPUT_FILE_PATH: output })) {
      const outcome = 'The deploy failed; see above. The database is ready, and it is safe to try again.';
      throw new DeployError(hasTerminal() ? outcome : `${outcome}\n${SUBDOMAIN_ADVICE}`);
    }
    const entry = readFileSync(output, 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line): OutputEntry => JSON.parse(line))
      .find(({ type }) => type === 'deploy');
    // Wrangler exits with 0 when it is killed, or told not to overwrite changes made in the dashboard.
    if (!entry?.version_id) throw new DeployError('Wrangler stopped before it deployed the Worker.');
    return entry.targets ?? [];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

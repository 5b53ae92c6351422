import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DEPLOY_CONFIG } from './config.ts';
import { DeployError } from './error.ts';
import type { Wrangler } from './wrangler.ts';

/** A line of wrangler's output file. */
interface OutputEntry {
  type: string;
  version_id?: string | null;
  targets?: string[];
  code?: number | string;
  message?: string;
}

/** Cloudflare's code for an account with no workers.dev subdomain. Wrangler 4.86 meets it before it offers one. */
const NO_SUBDOMAIN = 10063;

function explainFailure(entries: OutputEntry[]): string {
  const { code, message = '' } = entries.find(({ type }) => type === 'command-failed') ?? {};
  if (code !== NO_SUBDOMAIN && !message.includes('workers.dev subdomain')) {
    return 'The deploy failed; see above. The database is ready, and it is safe to try again.';
  }
  return `This Cloudflare account has no workers.dev subdomain yet, and the deploy will fail until it has one.
Open Workers & Pages in the dashboard once, which creates it:

  https://dash.cloudflare.com/?to=/:account/workers/onboarding

Then run this command again. The database is ready.`;
}

/** Deploys, and gives wrangler's list of targets: addresses, routes and schedules. */
export function publish(wrangler: Wrangler): string[] {
  // The address comes from a file: capturing the output would silence wrangler's questions.
  const folder = mkdtempSync(join(tmpdir(), 'slideboard-deploy-'));
  const output = join(folder, 'output.ndjson');
  try {
    writeFileSync(output, '');
    const ok = wrangler.attach(['deploy', '--config', DEPLOY_CONFIG], { WRANGLER_OUTPUT_FILE_PATH: output });
    const entries = readFileSync(output, 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line): OutputEntry => JSON.parse(line));
    if (!ok) throw new DeployError(explainFailure(entries));
    const entry = entries.find(({ type }) => type === 'deploy');
    // Wrangler exits with 0 when it is killed, or told not to overwrite changes made in the dashboard.
    if (!entry?.version_id) throw new DeployError('Wrangler stopped before it deployed the Worker.');
    return entry.targets ?? [];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

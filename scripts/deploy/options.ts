import { parseArgs } from 'node:util';
import { DeployError, messageOf } from './error.ts';
import { parseTimeZone } from './time-zone.ts';

export const USAGE = `Usage: npm run deploy -- [options]

Asks for the time zone, finds or creates the D1 database and the KV namespace
for pictures, migrates the database, then deploys the Worker that wrangler.toml
describes. Run it again to upgrade.

  --time-zone ZONE  The day turns at midnight here: Europe/Berlin, "new york", UTC.
  --dry-run         Build and check the Worker. Needs no login and uploads nothing.
  -h, --help        Show this text.`;

interface Options {
  timeZone: string | undefined;
  dryRun: boolean;
  help: boolean;
}

function readFlags(args: string[]): { 'time-zone'?: string; 'dry-run'?: boolean; help?: boolean } {
  try {
    return parseArgs({
      args,
      options: {
        'time-zone': { type: 'string' },
        'dry-run': { type: 'boolean' },
        help: { type: 'boolean', short: 'h' },
      },
    }).values;
  } catch (error) {
    throw new DeployError(`${messageOf(error)}\n\n${USAGE}`);
  }
}

export function parseOptions(args: string[], env: NodeJS.ProcessEnv): Options {
  const flags = readFlags(args);
  // Without `--`, npm keeps the flags and passes them as variables. A forgotten `--` must not turn
  // a dry run into a deploy.
  const dryRun = flags['dry-run'] ?? env.npm_config_dry_run === 'true';
  const typed = flags['time-zone'] ?? env.npm_config_time_zone;
  const parsed = typed === undefined ? undefined : parseTimeZone(typed);
  if (parsed && !parsed.ok) throw new DeployError(`--time-zone: ${parsed.problem}`);
  return { timeZone: parsed?.zone, dryRun, help: flags.help ?? false };
}

import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { DeployError } from './error.ts';

export interface Reply {
  ok: boolean;
  stdout: string;
  /** Everything that wrangler printed, errors included. */
  text: string;
}

export interface Wrangler {
  readConfig(path: string): unknown;
  /** Runs a command for its output. Wrangler asks no questions here. */
  capture(args: string[]): Reply;
  /** Runs a command on the operator's terminal, where it may ask questions. True if it exits with 0. */
  attach(args: string[], env?: NodeJS.ProcessEnv): boolean;
}

interface WranglerExports {
  experimental_readRawConfig(args: { config: string }): { rawConfig: unknown };
}

/** Wrangler asks questions only when both ends are a terminal. */
export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

/** The project's own wrangler. Its bin runs under this Node, because Windows cannot spawn npm's shims. */
export function findWrangler(directory: string, accountId?: string): Wrangler {
  const load = createRequire(join(directory, 'package.json'));
  let bin: string;
  try {
    const path = load.resolve('wrangler/package.json');
    const manifest: { bin: { wrangler: string } } = load(path);
    bin = join(dirname(path), manifest.bin.wrangler);
  } catch {
    throw new DeployError(`Wrangler is not installed in ${directory}. Run npm install there first.`);
  }
  // `d1 migrations list` overlooks the configuration's account_id, but not this variable.
  const baseEnv = { ...process.env, ...(accountId && { CLOUDFLARE_ACCOUNT_ID: accountId }) };

  return {
    readConfig(path) {
      const api: WranglerExports = load('wrangler');
      return api.experimental_readRawConfig({ config: path }).rawConfig;
    },
    capture(args) {
      const { status, stdout, stderr, error } = spawnSync(process.execPath, [bin, ...args], {
        cwd: directory,
        // Any other log level hides the output or buries it.
        env: { ...baseEnv, WRANGLER_LOG: 'log', FORCE_COLOR: '0' },
        stdio: ['ignore', 'pipe', 'pipe'],
        encoding: 'utf8',
        maxBuffer: Number.POSITIVE_INFINITY,
      });
      if (error) throw new DeployError(`Could not run wrangler: ${error.message}`);
      return { ok: status === 0, stdout, text: `${stdout}${stderr}`.trim() };
    },
    attach(args, env) {
      const { status } = spawnSync(process.execPath, [bin, ...args], {
        cwd: directory,
        env: { ...baseEnv, ...env },
        stdio: [hasTerminal() ? 'inherit' : 'ignore', 'inherit', 'inherit'],
      });
      return status === 0;
    },
  };
}

/** Wrangler's own words, then what they mean for the deploy. */
export function failure(reply: Reply, outcome: string): DeployError {
  return new DeployError(`${reply.text}\n\n${outcome}`.trim());
}

/** The result of a `--json` command. Notices, such as the one about a proxy, can come before it. */
export function jsonOf<T>(reply: Reply, outcome: string): T {
  if (!reply.ok) throw failure(reply, outcome);
  try {
    return JSON.parse(reply.stdout.slice(Math.max(0, reply.stdout.search(/^(\[\]|[[{]\s*$)/m))));
  } catch {
    throw failure(reply, outcome);
  }
}

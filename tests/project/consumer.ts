import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { freePort } from '../support/free-port.ts';

// `npm test` leaves its own project in the environment, and a developer's login must stay out of a deploy.
const ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(?!config_(registry|cache)$)|CLOUDFLARE_)/.test(name),
    ),
  ),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  CLOUDFLARE_CF_FETCH_ENABLED: 'false',
  WRANGLER_SEND_METRICS: 'false',
  WRANGLER_HIDE_BANNER: 'true',
};

/** A folder of someone who uses the package. */
export function consumer(folder) {
  mkdirSync(folder, { recursive: true });
  const self = {
    folder,
    /** What the last `start` printed until it served. */
    printed: '',
    read: (path) => readFileSync(join(folder, path), 'utf8'),
    manifest: () => JSON.parse(self.read('package.json')),
    write(path, text) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    },
    attempt: (command, ...args) =>
      new Promise((done) => {
        execFile(command, args, { cwd: folder, env: ENV }, (error, stdout, stderr) =>
          done({ code: error?.code ?? 0, stdout, stderr }),
        );
      }),
    /** Gives the output of a command that must succeed. */
    async run(command, ...args) {
      const { code, stdout, stderr } = await self.attempt(command, ...args);
      if (code !== 0) throw new Error(`${command} ${args.join(' ')} ended with ${code}:\n${stdout}${stderr}`);
      return stdout;
    },
    /** Runs `npm start` until the test ends, and gives its address. */
    async start(env) {
      const PORT = String(await freePort());
      const child = spawn('npm', ['start'], {
        cwd: folder,
        env: { ...ENV, PORT, ...env },
        stdio: ['ignore', 'pipe', 'pipe'],
        detached: true,
      });
      const closed = once(child, 'close');
      onTestFinished(async () => {
        if (child.exitCode === null) process.kill(-child.pid);
        await closed;
      });
      self.printed = '';
      return new Promise((serving, failed) => {
        for (const stream of [child.stdout, child.stderr]) {
          stream.on('data', (chunk) => {
            self.printed += chunk;
            if (self.printed.includes(`is at http://localhost:${PORT}`)) serving(`http://localhost:${PORT}`);
          });
        }
        closed.then(() => failed(new Error(self.printed)));
      });
    },
  };
  return self;
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

export function isOpen(port) {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** What `npm start` runs, with workerd under it. `ready` settles once it serves, and `kill` ends them all at once. */
export function startServer(env, script = 'scripts/start.ts', cwd = '.') {
  const imports = ['--import', 'tsx', '--import', './tests/stress/lifeline.ts'];
  const child = spawn(process.execPath, [...imports, script], {
    env: { ...process.env, ...env },
    cwd,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  });
  let output = '';
  const exited = once(child, 'exit');
  const ready = new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (data) => {
        output += data;
        if (output.includes('Slideboard is at')) resolve();
      });
    }
    exited.then(() => reject(new Error(`The server did not start: ${output}`)));
  });
  return {
    ready,
    pid: child.pid,
    ended: once(child, 'close').then(([code]) => ({ code, output })),
    async kill() {
      if (child.exitCode !== null || child.signalCode) return;
      process.kill(-child.pid, 'SIGKILL');
      await exited;
      // It is workerd that holds the port, so this also shows that it has died.
      while (await isOpen(env.PORT)) await sleep(20);
    },
  };
}

// Miniflare runs the Worker in a process of its own, workerd. Neither process should outlive the other.
import { type ChildProcess, spawn } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';

/**
 * A killed process runs no exit handler. So a shell waits for its pipe from this process to close, and then
 * kills workerd. On Windows, Node's children end with it anyway.
 */
function endWithThisProcess(workerd: ChildProcess): void {
  if (process.platform === 'win32') return;
  const guard = spawn('/bin/sh', ['-c', `read line; kill -9 ${workerd.pid}`], {
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  guard.on('error', ({ message }) =>
    console.error(`If this process is killed, workerd will live on: ${message}`),
  );
  // The id of a process that has ended may be given to another.
  workerd.once('exit', () => guard.kill('SIGKILL'));
}

/** Ties each workerd that starts from now on to this process. Settles, with the cause, if one ends by itself. */
export function watchWorkerd(): Promise<string> {
  return new Promise((crashed) => {
    // Miniflare does not give out its process, but Node announces every new one.
    subscribe('child_process', (message) => {
      const { process: child } = message as { process: ChildProcess };
      child.once('spawn', () => {
        if (!child.spawnargs.some((arg) => arg.startsWith('--socket-addr='))) return;
        endWithThisProcess(child);
        child.once('exit', (code, signal) => {
          // Miniflare kills workerd to restart or stop it.
          if (!child.killed) crashed(signal ?? `exit code ${code}`);
        });
      });
    });
  });
}

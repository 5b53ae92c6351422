// WebKitGTK's MiniBrowser, over classic WebDriver, on a display of its own.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { vi } from 'vitest';
import { freePort } from '../support/free-port.ts';
import { type Driver, findProgram, type Point, SCREEN } from './driver.ts';

const KEY_CODES = { ArrowLeft: '\uE012', ArrowUp: '\uE013', ArrowRight: '\uE014', ArrowDown: '\uE015' };

async function stop(child: ChildProcess): Promise<void> {
  if (child.kill()) await once(child, 'exit');
}

/** Whatever is not for this computer goes to `proxy`. */
export async function openWebKit(proxy: URL): Promise<Driver> {
  const [driverPath, displayPath] = [findProgram('WebKitWebDriver'), findProgram('Xvfb')];
  const display = spawn(displayPath, ['-displayfd', '1', '-screen', '0', '1280x1024x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await once(createInterface(display.stdout), 'line');
  const port = await freePort();
  const home = mkdtempSync(join(tmpdir(), 'slideboard-webkit-'));
  const driver = spawn(driverPath, [`--port=${port}`], {
    env: { PATH: process.env.PATH, HOME: home, DISPLAY: `:${number}`, LANG: 'C.UTF-8', NO_AT_BRIDGE: '1' },
    stdio: 'ignore',
  });

  let session = '';
  async function send(method: string, path: string, body?: object) {
    const reply = await fetch(`http://127.0.0.1:${port}${session}${path}`, {
      method,
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(30_000),
    });
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(`WebKit refused ${path}: ${value.error}. ${value.message}`);
    return value;
  }
  const post = (path: string, body = {}) => send('POST', path, body);
  const moveTo = ({ x, y }: Point) => ({ type: 'pointerMove', x, y, duration: 0 });

  async function close(): Promise<void> {
    try {
      if (session) await send('DELETE', '');
    } finally {
      await stop(driver);
      await stop(display);
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    }
  }

  try {
    await vi.waitFor(() => send('GET', '/status'), 15_000);
    const args = [
      '--automation',
      // Safari's tracking prevention.
      '--enable-itp',
      `--proxy=${proxy.origin}`,
      '--ignore-host=localhost',
      '--ignore-host=127.0.0.1',
    ];
    const capabilities = { alwaysMatch: { 'webkitgtk:browserOptions': { args } } };
    session = `/session/${(await post('/session', { capabilities })).sessionId}`;
    // The toolbar keeps the window wider than this, so the host's pages limit their own width.
    await post('/window/rect', SCREEN);
  } catch (error) {
    await close();
    throw error;
  }

  return {
    goto: (url) => post('/url', { url }),
    reload: () => post('/refresh'),
    async evaluate(expression, isInFrame) {
      if (isInFrame) await post('/frame', { id: 0 });
      try {
        return await post('/execute/sync', { script: `return ${expression}`, args: [] });
      } finally {
        if (isInFrame) await post('/frame', { id: null });
      }
    },
    point([first, ...rest]) {
      const actions = [
        moveTo(first),
        { type: 'pointerDown', button: 0 },
        ...rest.map(moveTo),
        { type: 'pointerUp', button: 0 },
      ];
      return post('/actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
    },
    press(key) {
      const actions = ['keyDown', 'keyUp'].map((type) => ({ type, value: KEY_CODES[key] }));
      return post('/actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
    },
    screenshot: async () => Buffer.from(await send('GET', '/screenshot'), 'base64'),
    close,
  };
}

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** The headless shell comes first. A whole browser takes three times the CPU to open each test's window. */
const COMMANDS = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
];
const INSTALLED = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Google\\Chrome\\Application\\chrome.exe',
];
const DOWNLOAD_TIMEOUT_MS = 300_000;

/** A browser can be there and still lack its libraries. On Windows, asking its version would open it. */
function runs(path: string): boolean {
  return existsSync(path) && (process.platform === 'win32' || spawnSync(path, ['--version']).status === 0);
}

function find(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command)));
  return [...onPath, ...INSTALLED, chromium.executablePath()].find(runs);
}

function download(): string | undefined {
  console.log('No Chrome or Chromium was found. Downloading one with Playwright…');
  spawnSync(process.execPath, ['node_modules/playwright-core/cli.js', 'install', '--no-shell', 'chromium'], {
    stdio: 'inherit',
    timeout: DOWNLOAD_TIMEOUT_MS,
  });
  return find();
}

function installPackage(): string | undefined {
  if (process.getuid?.() !== 0) return undefined;
  console.log("Installing Debian's chromium-headless-shell package…");
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  spawnSync('apt-get', ['update', '-qq'], { stdio: 'inherit', env });
  spawnSync(
    'apt-get',
    ['install', '-y', '-qq', '--no-install-recommends', 'chromium-headless-shell', 'fonts-liberation'],
    {
      stdio: 'inherit',
      env,
    },
  );
  return find();
}

/** The path of a browser that runs: CHROME_PATH, one that is installed, or one got now. */
export function ensureChromium(): string {
  const chosen = process.env.CHROME_PATH;
  if (chosen && !runs(chosen)) throw new Error(`CHROME_PATH is ${chosen}, which does not run.`);
  const path = chosen || (find() ?? download() ?? installPackage());
  if (!path)
    throw new Error('The browser tests need Chrome or Chromium. Install one, or set CHROME_PATH to it.');
  return path;
}

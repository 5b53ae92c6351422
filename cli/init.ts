import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { CONFIG, PACKAGED_WORKER } from './init/config.ts';
import { InitError } from './init/error.ts';
import { planProject } from './init/project.ts';
import { missingSettings } from './init/upgrade.ts';

const USAGE = `Usage: slideboard init [FOLDER]

Writes a wrangler project that runs this package's Worker, in FOLDER or else here.
It adds to package.json and .gitignore, and overwrites nothing.`;

function write(folder: string): void {
  const files = planProject(folder);
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of files) {
    const verb = existsSync(join(folder, name)) ? 'Extended' : 'Wrote';
    writeFileSync(join(folder, name), text);
    console.log(`${verb} ${name}`);
  }
  const path = relative('.', folder);
  const enter = path ? `  cd ${/^[\w./-]+$/.test(path) ? path : `"${path}"`}\n` : '';
  console.log(`${files.size > 0 ? '\nThe project is ready' : 'The project is already there'}:

${enter}  npm start        serves it on this machine
  npm run deploy   puts it on Cloudflare`);
}

/** What the wrangler.toml of an earlier release lacks. Reading it takes the project's wrangler, which may not be there. */
async function upgradeAdvice(folder: string): Promise<string | undefined> {
  if (!existsSync(join(folder, CONFIG))) return undefined;
  try {
    const wrangler = await import('wrangler');
    const read = (config: string): { main?: string } =>
      wrangler.experimental_readRawConfig({ config }).rawConfig;
    if (!read(join(folder, CONFIG)).main?.endsWith(PACKAGED_WORKER)) return undefined;
    return missingSettings(folder, read);
  } catch {
    return undefined;
  }
}

export async function init(args: string[]): Promise<number> {
  if (args.includes('--help') || args.includes('-h')) {
    console.log(USAGE);
    return 0;
  }
  const stray = args.find((arg) => arg.startsWith('-')) ?? args[1];
  if (stray !== undefined) {
    console.error(`init takes one folder and no options, and got "${stray}".\n\n${USAGE}`);
    return 2;
  }
  const folder = resolve(args[0] ?? '.');
  try {
    write(folder);
    return 0;
  } catch (error) {
    // The file system's refusals name the cause and the path.
    if (!(error instanceof InitError || (error instanceof Error && 'syscall' in error))) throw error;
    const advice = await upgradeAdvice(folder);
    console.error(
      advice ? `This is a Slideboard project already, so nothing was written.\n\n${advice}` : error.message,
    );
    return 1;
  }
}

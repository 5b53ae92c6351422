import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { InitError } from './init/error.ts';
import { planProject } from './init/project.ts';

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
  try {
    write(resolve(args[0] ?? '.'));
    return 0;
  } catch (error) {
    // The file system's refusals name the cause and the path.
    if (!(error instanceof InitError || (error instanceof Error && 'syscall' in error))) throw error;
    console.error(error.message);
    return 1;
  }
}

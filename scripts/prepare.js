// npm runs this to pack, to install from git, and after any install in a clone. The last needs no package.
import { realpathSync } from 'node:fs';

const { npm_command: command = '', npm_config_local_prefix: project } = process.env;
const ownInstall = ['ci', 'install'].includes(command) && project && realpathSync(project) === process.cwd();

if (!ownInstall) {
  process.argv.splice(2, 0, 'build,package');
  await import('./run.js');
}

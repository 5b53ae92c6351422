import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG, projectConfig } from './config.ts';
import { InitError } from './error.ts';
import { dependencyOf, findPackage, type Manifest, readManifest, sourceOf } from './manifest.ts';

/** `npm run deploy --dry-run` would otherwise make the install a dry run too. */
const INSTALL = 'npm install --include=dev --prefer-offline --no-audit --no-fund --dry-run=false';
const SCRIPTS = {
  prestart: INSTALL,
  start: 'slideboard serve',
  predeploy: INSTALL,
  deploy: 'slideboard-deploy',
};
/** They get the versions that the package was tested with. */
const TOOLS = ['miniflare', 'wrangler'];
const IGNORED = ['node_modules/', '.wrangler/', '.dev.vars', 'wrangler.deploy.json', 'backup.sql'];
/** Wrangler would read these in place of ours. */
const OTHER_CONFIGS = ['wrangler.json', 'wrangler.jsonc'];

function textOf(folder: string, name: string): string | undefined {
  return existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : undefined;
}

function extendManifest(folder: string, manifest: Manifest, packageFolder: string): string {
  const own = readManifest(packageFolder);
  const extended = { ...manifest, scripts: { ...manifest.scripts, ...SCRIPTS } };
  if (!dependencyOf(manifest, 'slideboard')) {
    extended.dependencies = { ...manifest.dependencies, slideboard: sourceOf(packageFolder, folder) };
  }
  for (const tool of TOOLS) {
    const version = dependencyOf(own, tool);
    if (version && !dependencyOf(manifest, tool)) {
      extended.devDependencies = { ...extended.devDependencies, [tool]: version };
    }
  }
  const indent = /^[ \t]+/m.exec(textOf(folder, 'package.json') ?? '')?.[0] ?? 2;
  return `${JSON.stringify(extended, null, indent)}\n`;
}

function extendIgnored(text: string): string {
  const listed = new Set(text.split(/\r?\n/).map((line) => line.replace(/^\/|\/$/g, '')));
  const added = IGNORED.filter((entry) => !listed.has(entry.replace(/\/$/, '')));
  return added.length > 0 ? `${text.replace(/[^\n]$/, '$&\n')}${added.join('\n')}\n` : text;
}

/** The files that `folder` lacks or that must grow, with their new text. It refuses to replace anything. */
export function planProject(folder: string): Map<string, string> {
  const packageFolder = findPackage(import.meta.url);
  const manifest = readManifest(folder) ?? { private: true };
  const config = projectConfig(packageFolder);

  const clashes = [
    ...((textOf(folder, CONFIG) ?? config) === config ? [] : [CONFIG]),
    ...OTHER_CONFIGS.filter((name) => existsSync(join(folder, name))),
    ...Object.entries(SCRIPTS)
      .filter(([name, command]) => (manifest.scripts?.[name] ?? command) !== command)
      .map(([name]) => `"${name}" script`),
  ];
  if (clashes.length > 0) {
    throw new InitError(
      `${folder} has its own ${clashes.join(' and ')}, so nothing was written. Name a new folder: slideboard init puzzle`,
    );
  }

  const files: [string, string][] = [
    [CONFIG, config],
    ['package.json', extendManifest(folder, manifest, packageFolder)],
    ['.gitignore', extendIgnored(textOf(folder, '.gitignore') ?? '')],
  ];
  return new Map(files.filter(([name, text]) => text !== textOf(folder, name)));
}

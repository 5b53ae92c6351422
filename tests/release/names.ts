// What is public beside the HTTP API, read from the source as it stands.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript';
import { z } from 'zod';
import { helpFor, overview } from '../../cli/help.ts';
import { ClientMessage, ServerMessage } from '../../shared/contract/race-messages.ts';
import spanish from '../../widget/strings/es.ts';

const MODULES = {
  slideboard: 'shared/engine/index.ts',
  'slideboard/solver': 'shared/solver/index.ts',
  'slideboard/client': 'shared/client/index.ts',
  'slideboard/elements': 'dist/public/widget.d.ts',
};

const read = (file) => readFileSync(file, 'utf8');
const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1).find(Boolean));
const labelled = (label, names) => names.map((name) => `${label} ${name}`);

/** Each export of the package's modules, with its symbol for `checker`. */
export function publicExports() {
  const options = {
    allowImportingTsExtensions: true,
    module: ts.ModuleKind.Preserve,
    strict: true,
    types: [],
  };
  const program = ts.createProgram(Object.values(MODULES), options);
  const checker = program.getTypeChecker();
  const exports = Object.entries(MODULES).flatMap(([module, file]) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))).map((alias) => ({
      module,
      name: alias.name,
      symbol: alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias,
    })),
  );
  return { checker, exports };
}

function exportedNames() {
  const { checker, exports } = publicExports();
  const isOwnAndPublic = ({ declarations: [at] = [] }) =>
    at &&
    !at.getSourceFile().fileName.includes('node_modules') &&
    !(ts.getCombinedModifierFlags(at) & ts.ModifierFlags.Private);
  return exports.flatMap(({ module, name, symbol }) => {
    const members = [checker.getDeclaredTypeOfSymbol(symbol), checker.getTypeOfSymbol(symbol)]
      .flatMap((type) => checker.getPropertiesOfType(type))
      .filter(isOwnAndPublic);
    return labelled(`export ${module}`, [name, ...members.map((member) => `${name}.${member.name}`)]);
  });
}

/** From the manifest that the build makes of the tags' classes. A browser test holds it to what the tags do. */
function widgetNames() {
  const tags = JSON.parse(read('dist/public/custom-elements.json')).modules[0].declarations;
  const namesOf = (items = []) => items.map(({ name }) => name);
  const isOnEveryTag = (name) => tags.every(({ attributes }) => namesOf(attributes).includes(name));
  return tags.flatMap(({ tagName, attributes, events, cssProperties, cssParts }) => [
    ...namesOf(attributes).map((name) => `attribute ${isOnEveryTag(name) ? '' : `${tagName} `}${name}`),
    ...labelled('event', namesOf(events)),
    ...labelled('property', namesOf(cssProperties)),
    ...labelled('part', namesOf(cssParts)),
  ]);
}

function commandNames() {
  return found(overview, /^ {2}([a-z]+) /gm).flatMap((command) => [
    `command ${command}`,
    ...labelled(`command ${command}`, found(helpFor(command) ?? '', /^ +(--[a-z-]+)/gm)),
  ]);
}

export function publicNames() {
  const settings = read('wrangler.toml');
  const names = [
    ...exportedNames(),
    ...widgetNames(),
    ...commandNames(),
    ...labelled('string', Object.keys(spanish)),
    ...labelled(
      'page',
      readdirSync('site/pages').map((file) => file.replace('.html', '')),
    ),
    ...labelled('binding', found(settings, /^(?:binding|name) = "([A-Z_]+)"|^([A-Z_]+) =/gm)),
    ...labelled('binding', found(read('worker/platform/services.ts'), /^ {2}([A-Z_]+)\??:/gm)),
    ...labelled('class', found(settings, /^class_name = "(\w+)"/gm)),
    ...labelled('bin', Object.keys(JSON.parse(read('package.json')).bin)),
  ];
  return [...new Set(names)].sort();
}

export function socketSchemas() {
  return { client: z.toJSONSchema(ClientMessage, { io: 'input' }), server: z.toJSONSchema(ServerMessage) };
}

export function migrationDigests() {
  const files = readdirSync('migrations').filter((name) => name.endsWith('.sql'));
  // Git may check a file out with either line ending.
  const digest = (name) =>
    createHash('sha256')
      .update(read(`migrations/${name}`).replaceAll('\r', ''))
      .digest('hex');
  return Object.fromEntries(files.sort().map((name) => [name, digest(name)]));
}

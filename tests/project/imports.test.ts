// Imports run one way. Biome finds cycles between files; this holds the folders to their order.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

const MAY_IMPORT = {
  shared: [],
  worker: ['shared'],
  widget: ['shared'],
  cli: ['shared'],
  site: ['shared', 'widget'],
  scripts: ['shared', 'cli'],
};
const PLUMBING = ['core', 'db', 'http'];

/** The app, the HTTP plumbing, the pages, and a feature's routes, guards and index. */
const SPEAKS_HTTP = /^worker\/([\w-]+\.ts|http\/|pages\/|\w+\/(routes|admin-routes|auth|index)\b)/;

/** The Worker's features, in the order of their one list. */
const FEATURES = [
  ...readFileSync('worker/features.ts', 'utf8')
    .split('Feature[] =')
    .slice(1)
    .join()
    .matchAll(/(\w+)Feature\b/g),
].map(([, name]) => name);

function fault(from, to) {
  const [[area, folder], [toArea, toFolder, toFile]] = [from.split('/'), to.split('/')];
  if (area !== toArea) return !MAY_IMPORT[area].includes(toArea) && `${area} may not import ${toArea}`;
  if (area === 'worker' && folder === 'core' && toFolder !== 'core')
    return 'core imports no other part of the Worker';
  if (area === 'worker' && toFolder === 'http' && !SPEAKS_HTTP.test(from) && toFile !== 'socket.ts')
    return 'a rule may not know about HTTP';
  if (area !== 'worker' || folder === toFolder || PLUMBING.includes(toFolder) || !toFile) return false;
  if (toFile !== 'index.ts') return 'a feature is reached through its index.ts';
  const isApp = folder.endsWith('.ts');
  return (
    !isApp &&
    FEATURES.indexOf(toFolder) >= FEATURES.indexOf(folder) &&
    'only a later feature may use this one'
  );
}

function* imports() {
  for (const area of Object.keys(MAY_IMPORT)) {
    for (const name of readdirSync(area, { recursive: true }).filter((file) => file.endsWith('.ts'))) {
      const from = `${area}/${name.replaceAll('\\', '/')}`;
      for (const { fileName } of ts.preProcessFile(readFileSync(from, 'utf8')).importedFiles)
        if (/^\..*\.(ts|css)$/.test(fileName)) yield [from, posix.join(posix.dirname(from), fileName)];
    }
  }
}

test('every import runs the right way', () => {
  const all = [...imports()];
  expect(all).toContainEqual(['worker/app.ts', 'worker/features.ts']);
  expect(
    all.filter((pair) => fault(...pair)).map((pair) => `${pair.join(' → ')}: ${fault(...pair)}`),
  ).toEqual([]);
});

test('every folder of the Worker is plumbing or a listed feature', () => {
  const folders = readdirSync('worker').filter((name) => !name.includes('.'));
  expect(folders.sort()).toEqual([...PLUMBING, ...FEATURES].sort());
});

test('the account feature comes last, or export and deletion would miss the ones after it', () => {
  expect(FEATURES.at(-1)).toBe('account');
});

test.each([
  ['shared/engine/board.ts', 'worker/core/text.ts'],
  ['widget/index.ts', 'site/dom.ts'],
  ['worker/scores/rules.ts', 'worker/rankings/writes.ts'],
  ['worker/rankings/pages.ts', 'worker/scores/index.ts'],
  ['worker/http/router.ts', 'worker/puzzles/index.ts'],
  ['worker/core/calendar.ts', 'worker/db/database.ts'],
  ['worker/players/rules.ts', 'worker/http/cache.ts'],
  ['worker/statistics/player.ts', 'worker/scores/tables.ts'],
])('%s may not import %s', (from, to) => {
  expect(fault(from, to)).toBeTypeOf('string');
});

/** The tables that a feature's index exports, as the compiler sees its exports. */
function exportedTables(files) {
  const program = ts.createProgram(files, {
    allowImportingTsExtensions: true,
    module: ts.ModuleKind.Preserve,
    types: [],
  });
  const checker = program.getTypeChecker();
  return files.flatMap((file) =>
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
      .filter((symbol) => checker.getTypeOfSymbol(symbol).getProperty('$inferSelect'))
      .map(({ name }) => `${file} ${name}`),
  );
}

test('no feature exports a table', () => {
  const control = 'worker/retention/tables.ts';
  const files = [...FEATURES.map((name) => `worker/${name}/index.ts`), control];
  expect(exportedTables(files)).toEqual([`${control} thinning`]);
});

test("no feature names another's table in its SQL", () => {
  const filesOf = (name) =>
    readdirSync(`worker/${name}`, { recursive: true })
      .filter((file) => file.endsWith('.ts'))
      .map((file) => `worker/${name}/${file}`);
  const code = (file) => readFileSync(file, 'utf8').replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, '');
  const owners = new Map(
    FEATURES.flatMap((name) =>
      filesOf(name).flatMap((file) =>
        [...code(file).matchAll(/sqliteTable\(\s*'(\w+)'/g)].map(([, table]) => [table, name]),
      ),
    ),
  );
  expect(owners.get('scores')).toBe('scores');
  const trespasses = FEATURES.flatMap((name) =>
    filesOf(name).flatMap((file) =>
      [...code(file).matchAll(/\b(?:from|join|into|update(?: or replace)?) "?(\w+)/g)]
        .filter(([, table]) => (owners.get(table) ?? name) !== name)
        .map(([use]) => `${file}: ${use}`),
    ),
  );
  expect(trespasses).toEqual([]);
});

/** The files that are part of a cycle, or lead to one. */
function filesInCycles(pairs) {
  const leadsOn = pairs.filter(([, to]) => pairs.some(([from]) => from === to));
  return leadsOn.length === pairs.length ? [...new Set(pairs.map(([, to]) => to))] : filesInCycles(leadsOn);
}

test('the widget has no import cycle, not even of types or of lazy files', () => {
  expect(filesInCycles([...imports()].filter(([from]) => from.startsWith('widget/')))).toEqual([]);
  expect(
    filesInCycles([
      ['a', 'b'],
      ['b', 'a'],
      ['b', 'c'],
    ]),
  ).toEqual(['b', 'a']);
});

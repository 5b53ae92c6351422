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
])('%s may not import %s', (from, to) => {
  expect(fault(from, to)).toBeTypeOf('string');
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

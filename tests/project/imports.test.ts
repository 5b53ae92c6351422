// Imports run one way. Biome finds cycles between files, and this holds the parts to their order.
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
  wordpress: ['widget'],
  scripts: ['shared', 'cli'],
};
/** The Worker's parts, lowest first. */
const PARTS = ['platform', 'puzzles', 'players', 'leaderboard', 'live', 'publishing', 'console'];

/** The files at the Worker's top put the parts together, and so stand above them all. */
const floorOf = (folder) => (folder.endsWith('.ts') ? PARTS.length : PARTS.indexOf(folder));

function fault(from, to) {
  const [[area, folder], [toArea, toFolder]] = [from.split('/'), to.split('/')];
  if (area !== toArea) return !MAY_IMPORT[area].includes(toArea) && `${area} may not import ${toArea}`;
  return area === 'worker' && floorOf(toFolder) > floorOf(folder) && 'a part uses only those below it';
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

test('the Worker has its seven parts, and no other folder', () => {
  expect(readdirSync('worker').filter((name) => !name.includes('.'))).toEqual(PARTS.toSorted());
});

test.each([
  ['shared/engine/board.ts', 'worker/platform/text.ts'],
  ['widget/index.ts', 'site/dom.ts'],
  ['worker/platform/http/router.ts', 'worker/puzzles/daily/days.ts'],
  ['worker/players/account/erasure.ts', 'worker/leaderboard/scores/queries.ts'],
  ['worker/leaderboard/retention/job.ts', 'worker/console/engagement/progress.ts'],
  ['worker/console/guard.ts', 'worker/features.ts'],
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

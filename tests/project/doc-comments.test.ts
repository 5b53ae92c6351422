// Each public export has a doc comment with an example, and the library's examples give what they say.
import { transformSync } from 'esbuild';
import ts from 'typescript';
import { expect, test } from 'vitest';
import * as client from '../../shared/client/index.ts';
import * as engine from '../../shared/engine/index.ts';
import * as solver from '../../shared/solver/index.ts';
import { publicExports } from '../release/names.ts';
import { useServer } from '../support/use-server.ts';

const live = await useServer();

const { checker, exports } = publicExports();
const documented = exports.map(({ module, name, symbol }) => ({
  module,
  name,
  text: ts.displayPartsToString(symbol.getDocumentationComment(checker)),
  examples: symbol
    .getJsDocTags(checker)
    .flatMap((tag) => (tag.name === 'example' ? ts.displayPartsToString(tag.text) : [])),
}));

test('every export has a description and an example', () => {
  expect(documented.map(({ name }) => name)).toEqual(expect.arrayContaining(['verify', 'SlideboardDaily']));
  expect(documented.filter(({ text, examples }) => !text || examples.length === 0)).toEqual([]);
});

/** Runs an example with the library and a signed-in `client` in scope. A line `A; // => B` must give B. */
async function runExample(example) {
  const checked = example
    .replaceAll('http://localhost:8787', live.url)
    .replace(/^import .*$/gm, '')
    .replace(/^(.+); \/\/ => (.+)$/gm, 'expect($1).toEqual($2);');
  const { code } = transformSync(`async () => {${checked}}`, { loader: 'ts' });
  const signedIn = live.client();
  await signedIn.createPlayer();
  const scope = { ...engine, ...solver, ...client, expect, client: signedIn };
  await new Function(...Object.keys(scope), `return ${code}`)(...Object.values(scope))();
}

test('every example of the library runs, and gives what it says', async () => {
  for (const { name, examples } of documented.filter(({ module }) => module !== 'slideboard/elements'))
    for (const example of examples) await expect.soft(runExample(example), name).resolves.toBeUndefined();
  await expect(runExample('isSolved(new Puzzle(3)); // => false')).rejects.toThrow();
});

// Hand-written SQL takes its tables and columns from the schema, so that the compiler notices a renamed one.
import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, test } from 'vitest';

const read = (file) => readFileSync(file, 'utf8');
const files = readdirSync('worker', { recursive: true })
  .filter((name) => name.endsWith('.ts'))
  .map((name) => `worker/${name}`);
const namesIn = (pattern) =>
  files.flatMap((file) => [...read(file).matchAll(pattern)].map(([, name]) => name));

const TABLES = namesIn(/sqliteTable\(\s*'(\w+)'/g);
/** A name of one word, such as `date`, may also be a statement's own. Those of several words are camelCase there. */
const COLUMNS = namesIn(/\b(?:text|integer|blob)\('(\w+_\w+)'/g);
const PLAIN = new RegExp(
  `\\b(${COLUMNS.join('|')})\\b|\\b(from|join|into|update) (${TABLES.join('|')})\\b`,
  'g',
);

function plainNamesIn(source) {
  const found = [];
  (function visit(node) {
    if (ts.isTaggedTemplateExpression(node)) {
      const { text, head, templateSpans = [] } = node.template;
      const pieces = [text ?? head.text, ...templateSpans.map(({ literal }) => literal.text)];
      found.push(...(pieces.join(' ? ').match(PLAIN) ?? []));
    }
    ts.forEachChild(node, visit);
  })(ts.createSourceFile('file.ts', source, ts.ScriptTarget.Latest));
  return found;
}

test('no statement names a table or a column as plain text', () => {
  const statements = files.filter((file) => !file.endsWith('tables.ts'));
  expect(statements.flatMap((file) => plainNamesIn(read(file)).map((name) => `${file}: ${name}`))).toEqual(
    [],
  );
});

test('the check notices both', () => {
  expect(plainNamesIn('sql`select move_count from scores`')).toEqual(['move_count', 'from scores']);
});

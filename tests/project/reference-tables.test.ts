// The tables of docs/embedding.md list exactly what the tags' manifest has.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const page = readFileSync('docs/embedding.md', 'utf8');
const tags = JSON.parse(readFileSync('dist/public/custom-elements.json', 'utf8')).modules[0].declarations;
const namesOf = (items = []) => items.map(({ name }) => name);
const distinct = (names) => [...new Set(names)].sort();
const codeIn = (cell) => [...cell.matchAll(/`([^`]+)`/g)].map(([, name]) => name);

/** The rows of the table under `heading` whose first column is called `title`. */
function table(heading, title) {
  const section = page.split(`# ${heading}\n`)[1].split('\n#')[0];
  const lines =
    section
      .trim()
      .split('\n\n')
      .find((block) => block.startsWith(`| ${title} `)) ?? '';
  return lines
    .split('\n')
    .slice(2)
    .map((line) => line.split('|').slice(1));
}

const listed = (heading, title, column = 0) =>
  table(heading, title).flatMap((cells) => codeIn(cells[column]));

test.each(tags)('the attributes of $tagName', ({ tagName, attributes }) => {
  const hasBoard = namesOf(attributes).includes('image');
  const shared = [
    ...listed('Attributes', 'Attribute'),
    ...(hasBoard ? listed('Attributes', 'With a board') : []),
  ];
  expect([...shared, ...listed(`\`<${tagName}>\``, 'Attribute')].sort()).toEqual(namesOf(attributes).sort());
});

test('the events, each with its tag', () => {
  const documented = table('Events', 'Event').flatMap(([event, from]) =>
    /^\w+( and \w+)?/
      .exec(from.trim())[0]
      .split(' and ')
      .map((tag) => `${codeIn(event)} from slideboard-${tag}`),
  );
  const declared = tags.flatMap(({ tagName, events }) =>
    namesOf(events).map((name) => `${name} from ${tagName}`),
  );
  expect(documented.sort()).toEqual(declared.sort());
});

test.each([
  ['cssProperties', 'Property', 0],
  ['cssParts', 'Area', 1],
])('the %s', (kind, title, column) => {
  expect(distinct(listed('Looks', title, column))).toEqual(
    distinct(tags.flatMap((tag) => namesOf(tag[kind]))),
  );
});

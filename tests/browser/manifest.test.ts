// The manifest is made from the classes and their comments. These tests hold it to what the tags really do.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useStage } from './stage.ts';

const stage = useStage();
const tags = JSON.parse(readFileSync('dist/public/custom-elements.json', 'utf8')).modules[0].declarations;
const namesOf = (items = []) => items.map(({ name }) => name);
const declared = (kind) => [...new Set(tags.flatMap((tag) => namesOf(tag[kind])))].sort();

test('each tag observes the attributes that it declares, and has their properties', async () => {
  const page = await stage.visit('');
  expect(tags).toContainEqual(expect.objectContaining({ tagName: 'slideboard-daily' }));
  for (const { tagName, attributes, members } of tags) {
    const found = await page.evaluate(
      async ([tag, fields]) => {
        const element = await customElements.whenDefined(tag);
        return [element.observedAttributes.toSorted(), fields.filter((name) => name in element.prototype)];
      },
      [tagName, namesOf(members)],
    );
    expect(found, tagName).toEqual([namesOf(attributes).sort(), namesOf(members)]);
  }
});

test('the style sheets that the tags adopt read the declared CSS properties, and no others', async () => {
  const page = await stage.visit(tags.map(({ tagName }) => `<${tagName}></${tagName}>`).join(''));
  await page.locator('.board').first().waitFor();
  const css = await page.locator('main > :not(script)').evaluateAll((elements) =>
    elements
      .flatMap(({ shadowRoot }) => shadowRoot.adoptedStyleSheets.flatMap(({ cssRules }) => [...cssRules]))
      .map(({ cssText }) => cssText)
      .join(),
  );
  expect([...new Set(css.match(/--slideboard-[\w-]+/g))].sort()).toEqual(declared('cssProperties'));
});

test('every declared part is on some template, and every event is fired somewhere', () => {
  const source = readdirSync('widget', { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => readFileSync(`widget/${name}`, 'utf8'))
    .join('\n');
  const isDrawn = (part) =>
    new RegExp(`(part="[^"]*|figures\\(\\s*')(?<![\\w-])${part}(?![\\w-])`).test(source);
  expect(declared('cssParts').filter((part) => !isDrawn(part))).toEqual([]);
  expect(declared('events').filter((event) => !source.includes(`emit('${event}'`))).toEqual([]);
});

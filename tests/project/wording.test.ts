import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { WORDING_KEYS } from '../../shared/contract/wording.ts';
import { account } from '../../widget/strings/en/account.ts';
import { forms } from '../../widget/strings/en/forms.ts';
import { leagues } from '../../widget/strings/en/leagues.ts';
import { signIn } from '../../widget/strings/en/signIn.ts';

const filesIn = (folder) => readdirSync(folder).map((name) => `${folder}/${name}`);

test('every text that an edition may word exists', async () => {
  const modules = await Promise.all(filesIn('widget/strings/en').map((file) => import(`../../${file}`)));
  const known = modules.flatMap((module) => Object.values(module).flatMap(Object.keys));
  expect([...WORDING_KEYS].filter((key) => !known.includes(key))).toEqual([]);
});

test('an edition may word no text of the account, and none that an account control borrows', () => {
  const controls = [
    ...['widget/account', 'widget/forms', 'widget/leagues'].flatMap(filesIn),
    'widget/core/status.ts',
  ]
    // It names the rankings as their tabs do, and changes nothing.
    .filter((file) => file !== 'widget/leagues/export.ts');
  const borrowed = controls.flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(/(?:\bt|\))\('(\w+)'/g)].map(([, key]) => key),
  );
  expect(borrowed).toEqual(expect.arrayContaining(['account', 'cancel', 'playedBefore', 'retry']));
  const keys = [...Object.keys({ ...account, ...signIn, ...leagues, ...forms }), ...borrowed];
  expect(keys.filter((key) => WORDING_KEYS.has(key))).toEqual([]);
});

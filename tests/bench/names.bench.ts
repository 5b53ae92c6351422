// How many real given names and surnames the filter for offensive names refuses.
import { allLocales } from '@faker-js/faker';
import humanNames from 'humannames' with { type: 'json' };
import { isOffensive } from '../../worker/platform/offensive.ts';
import { table, targets } from './report.ts';

const fakerNames = Object.values(allLocales)
  .flatMap(({ person }) => [person?.first_name, person?.last_name])
  .flatMap((byGender) => Object.values(byGender ?? {}).flat());

const results = Object.entries({ Faker: fakerNames, humannames: Object.keys(humanNames) }).map(
  ([list, all]) => {
    // The filter knows English only, so names in other scripts would flatter it.
    const names = [...new Set(all)].filter((name) => /\p{Script=Latin}/u.test(name));
    return { list, names, refused: names.filter(isOffensive) };
  },
);

table(
  'Names',
  ['list', 'distinct names in Latin letters', 'refused', 'which'],
  results.map(({ list, names, refused }) => [list, names.length, refused.length, refused.join(' ')]),
);
targets(
  results.map(({ list, names, refused }) => [
    `refused in 2,000 of ${list}`,
    (2000 * refused.length) / names.length,
    'at most',
    1,
  ]),
);

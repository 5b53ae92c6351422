// How many real given names and surnames the filter for offensive names refuses.
import humanNames from 'humannames' with { type: 'json' };
import { isOffensive } from '../../worker/platform/offensive.ts';
import { table, targets } from './report.ts';

// The filter knows English only, so names in other scripts would flatter it.
const names = Object.keys(humanNames).filter((name) => /\p{Script=Latin}/u.test(name));
const refused = names.filter(isOffensive);

table(
  'Names',
  ['distinct names in Latin letters', 'refused', 'which'],
  [[names.length, refused.length, refused.join(' ')]],
);
targets([['refused in 2,000', (2000 * refused.length) / names.length, 'at most', 1]]);

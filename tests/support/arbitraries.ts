import fc from 'fast-check';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { MOVES } from '../../shared/engine/move.ts';

fc.configureGlobal({ seed: 15, numRuns: 200 });

const side = fc.integer({ min: 2, max: 10 });
export const scrambleOptions = fc.record({
  seed: fc.string({ unit: 'binary' }),
  width: side,
  height: side,
  difficulty: fc.constantFrom(...DIFFICULTIES),
});
export const moveList = fc.array(fc.constantFrom(...MOVES), { maxLength: 200 });
export { fc };

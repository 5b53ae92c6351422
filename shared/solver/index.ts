export { type Assessment, assess } from './assess.ts';
export { type Solution, type SolveOptions, solve, solveAsync } from './solve.ts';
export type { Progress, SliceOptions } from './work.ts';

export const DIFFICULTIES = ['easy', 'normal', 'hard'] as const;

/**
 * How far a scramble is from solved.
 *
 * @example
 * const difficulty: Difficulty = 'easy';
 */
export type Difficulty = (typeof DIFFICULTIES)[number];

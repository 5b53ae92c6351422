import { Refusal } from '../../platform/refusal.ts';

/** A moderator's decision is stored with one of these, and only the same or a higher one can undo it. */
export const EDITOR = 1;
export const OPERATOR = 2;

export type Authority = typeof EDITOR | typeof OPERATOR;

/** `decision` is what the operator has done, such as "hidden this score". */
export function outranked(decision: string): Refusal {
  return new Refusal('forbidden', `The operator has ${decision}, and only they can change that.`);
}

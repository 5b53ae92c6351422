import type { ProblemCode, Reason } from '../../shared/contract/problem.ts';
import type { Result } from '../../shared/engine/result.ts';

/** A rule's "no". The HTTP layer turns it into a problem document; its message is the `detail`. */
export class Refusal extends Error {
  constructor(
    readonly code: ProblemCode,
    detail: string,
    readonly extras: { moveNumber?: number | undefined; retryAfter?: number; reason?: Reason } = {},
  ) {
    super(detail);
  }
}

/** The value of one of the engine's results, or its fault as a refusal. */
export function accepted<Value>(result: Result<Value>): Value {
  if (result.ok) return result.value;
  const { code, detail, moveNumber } = result.error;
  throw new Refusal(code, detail, { moveNumber });
}

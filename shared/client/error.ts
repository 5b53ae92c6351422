import type { Problem } from '../contract/problem.ts';

/**
 * A call that failed. `status` is 0, and `code` is `network`, when no usable answer came.
 *
 * @example
 * const error = await client.getPuzzle('nothing').catch((thrown) => thrown);
 * error instanceof ApiError && error.code; // => 'not_found'
 */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly status: number;
  readonly code: string;
  /** With some failures, a finer cause than `code`. */
  readonly reason: string | undefined;
  /** With `illegal_move`, counted from 1. */
  readonly moveNumber: number | undefined;
  /** The seconds that the server asked the caller to wait. */
  readonly retryAfter: number | undefined;

  constructor(problem: Omit<Problem, 'title'>, retryAfter?: number) {
    super(problem.detail);
    this.status = problem.status;
    this.code = problem.code;
    this.reason = problem.reason;
    this.moveNumber = problem.moveNumber;
    this.retryAfter = retryAfter;
  }

  /** Whether the same call may succeed later. */
  get temporary(): boolean {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

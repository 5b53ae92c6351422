import { ApiError } from '../shared/client/error.ts';
import type { Result } from '../shared/engine/result.ts';
import { printJson, warn } from './output.ts';

export const EXIT = { done: 0, refused: 1, badInput: 2, tryLater: 3, interrupted: 130 } as const;

const BAD_INPUT = ['invalid_request', 'invalid_moves', 'invalid_name', 'too_large'];

/** The API's error codes serve here too, so that a script reads both alike. */
interface Cause {
  code: string;
  detail: string;
  moveNumber?: number | undefined;
}

/** Ends the command with a message. */
export class Failure extends Error {
  readonly code: string;
  readonly moveNumber: number | undefined;

  constructor({ code, detail, moveNumber }: Cause) {
    super(detail);
    this.code = code;
    this.moveNumber = moveNumber;
  }
}

export function misuse(detail: string): Failure {
  return new Failure({ code: 'invalid_request', detail });
}

export function orFail<Value>(result: Result<Value>): Value {
  if (result.ok) return result.value;
  throw new Failure(result.error);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function isTemporary(error: unknown): boolean {
  return error instanceof ApiError && error.temporary;
}

/** Tells the user what went wrong, and gives the exit code. */
export function report(error: unknown, json: boolean): number {
  const known = error instanceof Failure || error instanceof ApiError ? error : undefined;
  const code = known?.code ?? 'failed';
  const detail = messageOf(error);
  if (json) printJson({ code, detail, moveNumber: known?.moveNumber });
  else warn(`slideboard: ${detail}`);
  if (isTemporary(error)) return EXIT.tryLater;
  return BAD_INPUT.includes(code) ? EXIT.badInput : EXIT.refused;
}

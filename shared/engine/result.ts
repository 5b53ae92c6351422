/**
 * Why some input was refused. The codes are the API's error codes.
 *
 * @example
 * const board = { width: 2, height: 2, tiles: [1, 2, 0, 3] };
 * const result = verify(board, 'RR');
 * const fault: Fault | undefined = result.ok ? undefined : result.error;
 * fault?.moveNumber; // => 2
 */
export interface Fault {
  code: 'invalid_request' | 'invalid_moves' | 'too_large' | 'illegal_move' | 'not_solved';
  /** Tells a person what to change. */
  detail: string;
  /** With `illegal_move`: which move, counted from 1 once repeat counts are expanded. */
  moveNumber?: number;
}

/**
 * Bad input is a returned value, never an exception.
 *
 * @example
 * const result: Result<Board> = parseBoard('no board');
 * result.ok ? result.value.width : result.error.code; // => 'invalid_request'
 */
export type Result<T> = { ok: true; value: T } | { ok: false; error: Fault };

export function ok<T>(value: T): Result<T> {
  return { ok: true, value };
}

export function fail(code: Fault['code'], detail: string): Result<never> {
  return { ok: false, error: { code, detail } };
}

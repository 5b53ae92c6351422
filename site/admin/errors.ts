import type { ApiError } from '../../shared/client/error.ts';

/** An error whose message was written for the operator. */
export class Mistake extends Error {}

export const WRONG_TOKEN = 'This is not the ADMIN_TOKEN.';

/** What to tell the operator. The API's own sentences are passed on only where they are meant for people. */
export function explain(error: Partial<ApiError>): string {
  if (error instanceof Mistake) return error.message;
  const { status = 0, code, message = '' } = error;
  if (code === 'invalid_name' || code === 'not_found' || code === 'switched_off') return message;
  if (code === 'network') return 'The server cannot be reached.';
  if (status === 400) return 'The server could not use that. Check what you typed.';
  if (status === 401) return WRONG_TOKEN;
  if (status === 429) return 'There were too many requests. Wait a minute, then try again.';
  if (status === 503) return 'The database is out of reach, or its quota for today is spent.';
  return 'Something went wrong. The Worker’s log may say what.';
}

/** For a `catch`: gives `nothing` if the thing that was asked for does not exist. */
export function ifMissing<Value>(nothing: Value): (error: ApiError) => Value {
  return (error) => {
    if (error.code === 'not_found') return nothing;
    throw error;
  };
}

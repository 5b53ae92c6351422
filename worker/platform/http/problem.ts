import type { Context } from 'hono';
import { PROBLEMS, type Problem } from '../../../shared/contract/problem.ts';
import { Refusal } from '../refusal.ts';

function asRefusal(error: Error, c: Context): Refusal {
  if (error instanceof Refusal) return error;
  console.error({ event: 'internal_error', method: c.req.method, path: c.req.path, stack: error.stack });
  return new Refusal('internal_error', "Something broke on the server. The operator's logs have the cause.");
}

/** Answers any error as RFC 9457 says. */
export function answerProblem(error: Error, c: Context): Response {
  const { code, message: detail, extras } = asRefusal(error, c);
  const [status, title] = PROBLEMS[code];
  const problem: Problem = {
    status,
    code,
    reason: extras.reason,
    title,
    detail,
    moveNumber: extras.moveNumber,
  };
  if (extras.retryAfter) c.header('Retry-After', String(extras.retryAfter));
  if (status === 401) c.header('WWW-Authenticate', 'Bearer');
  return c.body(JSON.stringify(problem), status, {
    'Content-Type': 'application/problem+json',
    'Cache-Control': 'no-store',
  });
}

export function answerNotFound(c: Context): Response {
  const detail = `Nothing answers ${c.req.method} at this address. The API's routes are listed at /openapi.json.`;
  return answerProblem(new Refusal('not_found', detail), c);
}

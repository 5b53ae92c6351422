import { ATTEMPTS, backOff } from './back-off.ts';
import { Refusal } from './refusal.ts';
import type { Runtime } from './runtime.ts';

type ObjectError = Error & { retryable?: boolean; overloaded?: boolean };

/**
 * Calls a Durable Object, and calls again if the object was being moved or reset.
 * So `call` must be idempotent, and get a new stub each time: an error breaks the old one.
 */
export async function callWithRetry<Answer>(runtime: Runtime, call: () => Promise<Answer>): Promise<Answer> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await call();
    } catch (error) {
      if (error instanceof Refusal) throw error;
      const { message, retryable, overloaded } = error as ObjectError;
      if (attempt === ATTEMPTS || !retryable || overloaded) {
        console.error({ event: 'object_unavailable', message });
        throw new Refusal('unavailable', 'The server is busy. It is safe to send this again.', {
          retryAfter: 5,
        });
      }
      await backOff(runtime, attempt);
    }
  }
}

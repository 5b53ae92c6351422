import { Refusal } from './refusal.ts';

/** The answer of a Durable Object. One that is being moved or reset is a passing fault, not a bug. */
export async function reach<Answer>(call: Promise<Answer>): Promise<Answer> {
  try {
    return await call;
  } catch (error) {
    console.error({ event: 'object_unavailable', message: (error as Error).message });
    throw new Refusal('unavailable', 'The server is busy. It is safe to send this again.', { retryAfter: 5 });
  }
}

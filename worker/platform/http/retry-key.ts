import type { HonoRequest } from 'hono';
import * as z from 'zod';
import { derivedCode, randomCode } from '../codes.ts';
import type { Services } from '../services.ts';

const NAME = 'Idempotency-Key';
/** A UUID has 32 digits. */
const MIN_SECRET_LENGTH = 32;

const Key = z.string().max(200, 'must have at most 200 characters');

export const RetryHeader = z.object({
  [NAME]: Key.optional().meta({
    description: 'Any random text. A retry with the same key gets what the first try made.',
  }),
});

/** For a route that has no player yet, so that the key alone tells one caller from another. */
export const SecretRetryHeader = z.object({
  [NAME]: Key.min(
    MIN_SECRET_LENGTH,
    `must have at least ${MIN_SECRET_LENGTH} random characters, as a UUID has`,
  )
    .optional()
    .meta({
      description:
        'A random UUID, new for each player. A retry with it gets the same player and recovery code, so keep it as secret as that code.',
    }),
});

interface Creation {
  req: Pick<HonoRequest, 'header' | 'path'>;
  var: { services: Services; player?: { id: string } };
}

export function retryKeyOf(req: Creation['req']): string | undefined {
  return req.header(NAME);
}

/** The code for what a request creates. A retry under the same key comes to the same code, and so makes no twin. */
export async function idOfCreation(
  { req, var: { services, player } }: Creation,
  length: number,
): Promise<string> {
  const key = retryKeyOf(req);
  return key
    ? derivedCode(`${player?.id ?? ''} ${req.path} ${key}`, length)
    : randomCode(services.runtime, length);
}

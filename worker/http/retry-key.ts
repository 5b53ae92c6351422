import type { HonoRequest } from 'hono';
import { z } from 'zod';
import { derivedCode, randomCode } from '../core/codes.ts';
import type { Services } from '../core/services.ts';

export const RetryHeader = z.object({
  'Idempotency-Key': z
    .string()
    .max(200, 'must have at most 200 characters')
    .optional()
    .meta({ description: 'Any random text. A retry with the same key gets what the first try made.' }),
});

interface Creation {
  req: Pick<HonoRequest, 'header' | 'path'>;
  var: { services: Services; player: { id: string } };
}

/** The id for what a player is creating. A retry under the same key comes to the same id, and so makes no twin. */
export async function idOfCreation(
  { req, var: { services, player } }: Creation,
  length: number,
): Promise<string> {
  const key = req.header('Idempotency-Key');
  return key ? derivedCode(`${player.id} ${req.path} ${key}`, length) : randomCode(services.runtime, length);
}

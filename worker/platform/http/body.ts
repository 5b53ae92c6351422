import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { Refusal } from '../refusal.ts';

const MAX_BODY_KIB = 256;

/** The limit reads a body that has no length itself, so either step may find it cut short. */
export async function readBytes(c: Context, maxSize: number, tooLarge: () => Refusal): Promise<ArrayBuffer> {
  const onError = (): never => {
    throw tooLarge();
  };
  try {
    await bodyLimit({ maxSize, onError })(c, async () => {});
    return await c.req.raw.arrayBuffer();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal('invalid_request', 'The body broke off before its end. Send it again.');
  }
}

function tooLargeABody(): Refusal {
  return new Refusal('too_large', `A request's body holds at most ${MAX_BODY_KIB} KiB.`);
}

/** Keeps a body as the variable `text`. */
export const readText: MiddlewareHandler = async (c, next) => {
  c.set('text', new TextDecoder().decode(await readBytes(c, MAX_BODY_KIB * 1024, tooLargeABody)));
  await next();
};

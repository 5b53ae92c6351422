import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { Refusal } from '../core/refusal.ts';

const MAX_BODY_KIB = 256;

const limitBody = bodyLimit({
  maxSize: MAX_BODY_KIB * 1024,
  onError() {
    throw new Refusal('too_large', `A request's body holds at most ${MAX_BODY_KIB} KiB.`);
  },
});

/** The limit reads a body that has no length itself, so either step may find it cut short. */
async function readBytes(c: Context): Promise<ArrayBuffer> {
  try {
    await limitBody(c, async () => {});
    return await c.req.raw.arrayBuffer();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal('invalid_request', 'The body broke off before its end. Send it again.');
  }
}

/**
 * Reads a body as JSON whatever its Content-Type says, as `curl -d` labels it a form, and an empty one
 * as `{}`. No cookie carries a player, so no forged form can gain by this.
 */
export const readJson: MiddlewareHandler = async (c, next) => {
  const { url, method, headers } = c.req.raw;
  const bytes = await readBytes(c);
  let body: unknown;
  try {
    body = JSON.parse(new TextDecoder().decode(bytes).trim() || '{}');
  } catch (error) {
    throw new Refusal('invalid_request', `The body is not JSON: ${(error as Error).message}.`);
  }
  if (headers.get('Content-Type') !== 'application/json') {
    c.req.raw = new Request(url, { method, headers });
    c.req.raw.headers.set('Content-Type', 'application/json');
  }
  c.req.json = async <Body>(): Promise<Body> => body as Body;
  await next();
};

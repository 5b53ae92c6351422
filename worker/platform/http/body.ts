import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { Refusal } from '../refusal.ts';

const MAX_BODY_KIB = 256;

/** The one route whose body is a file. */
const UPLOAD = /^\/api\/v1\/editions\/[^/]+\/pictures$/;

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

/**
 * Hands a body on as JSON whatever its Content-Type says, as `curl -d` labels it a form, and an empty one
 * as `{}`. No cookie carries a player, so no forged form can gain by this.
 */
export const labelAsJson: MiddlewareHandler = async (c, next) => {
  if (UPLOAD.test(c.req.path)) return next();
  const body =
    new TextDecoder().decode(await readBytes(c, MAX_BODY_KIB * 1024, tooLargeABody)).trim() || '{}';
  const { url, method, headers } = c.req.raw;
  c.req.raw = new Request(url, { method, headers, body });
  c.req.raw.headers.set('Content-Type', 'application/json');
  await next();
};

/** For a body that Hono's validator could not parse. Its own error does not say where the fault is. */
export async function notJson(c: Context): Promise<Refusal> {
  const reason = await c.req.json().then(
    () => 'it cannot be read',
    (error: Error) => error.message,
  );
  return new Refusal('invalid_request', `The body is not JSON: ${reason}.`);
}

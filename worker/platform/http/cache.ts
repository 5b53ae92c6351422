import type { Context, MiddlewareHandler } from 'hono';
import { digest } from '../codes.ts';
import { Memo } from '../memo.ts';
import type { Runtime } from '../runtime.ts';
import type { AppEnv } from './router.ts';

interface ReadyReply {
  body: string;
  etag: string;
  /** Those that the handler and the middleware set, none of which depends on the caller. */
  headers: Record<string, string>;
  freshUntil: number;
}

const replies = new Memo<ReadyReply>(500);
/** With the number above, this bounds their memory. A longer reply is left to the caller's cache. */
const MAX_KEPT_BODY_LENGTH = 32_000;

function send(c: Context, reply: ReadyReply, now: number): Response {
  const { body, etag, freshUntil } = reply;
  // What is left of the reply's life, so that our copy and a browser's never add up to more.
  const maxAge = Math.max(0, Math.floor((freshUntil - now) / 1000));
  const headers = { ...reply.headers, 'cache-control': `public, max-age=${maxAge}`, etag };
  const unchanged = c.req.header('If-None-Match')?.includes(etag);
  return unchanged ? new Response(null, { status: 304, headers }) : new Response(body, { headers });
}

/**
 * Replies are never stored by anyone, unless a handler sets `freshUntil`. Those are kept ready with their
 * headers, so that a hot read skips the other middleware, validation, the database and hashing.
 */
export function cacheReplies(runtime: Runtime): MiddlewareHandler<AppEnv> {
  return async (c, next) => {
    if (c.req.method === 'OPTIONS') return next();
    const ready = c.req.method === 'GET' ? replies.get(runtime, c.req.url) : undefined;
    const isPersonal = ready?.headers.vary?.includes('Authorization') && c.req.header('Authorization');
    if (ready && !isPersonal) return send(c, ready, runtime.now());
    await next();
    if (c.get('isImmutable')) return;
    const freshUntil = c.get('freshUntil');
    if (freshUntil === undefined || c.res.status !== 200) {
      c.res.headers.set('Cache-Control', 'no-store');
      return;
    }
    const body = await c.res.text();
    const headers = Object.fromEntries(c.res.headers);
    const reply = { body, headers, etag: `"${await digest(body)}"`, freshUntil };
    if (body.length <= MAX_KEPT_BODY_LENGTH) replies.set(runtime, c.req.url, reply, freshUntil);
    c.res = send(c, reply, runtime.now());
  };
}

/** For a change that should show at once, such as a name. Other isolates follow as their copies expire. */
export function forgetReplies({ runtime }: { runtime: Runtime }): void {
  replies.clear(runtime);
}

import type { Context } from 'hono';
import type { AppEnv } from '../../platform/http/router.ts';

const POLICY = "default-src 'self'; img-src * data:; base-uri 'none'; form-action 'none'";

/** The asset at the request's own path, under headers of ours. Only a `framed` page may be in a frame. */
export async function loadPage(c: Context<AppEnv>, framed: boolean = false): Promise<Response> {
  const asset = await c.env.ASSETS.fetch(new URL(c.req.path, c.req.url));
  if (!asset.ok) throw new Error(`The assets lack ${c.req.path}: build them before deploying.`);
  return new Response(asset.body, {
    headers: {
      'Content-Type': 'text/html; charset=utf-8',
      'Content-Security-Policy': framed ? POLICY : `${POLICY}; frame-ancestors 'none'`,
      'Referrer-Policy': 'strict-origin-when-cross-origin',
    },
  });
}

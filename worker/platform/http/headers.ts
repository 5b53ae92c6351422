import type { MiddlewareHandler } from 'hono';
import { cors } from 'hono/cors';
import { secureHeaders } from 'hono/secure-headers';

const PREFLIGHT_SECONDS = 7200;

const allowAllOrigins = cors({
  allowMethods: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
  exposeHeaders: ['Retry-After', 'ETag', 'Content-Disposition'],
  maxAge: PREFLIGHT_SECONDS,
});

/** All but the operator's tools. */
export const openToAllOrigins: MiddlewareHandler = (c, next) =>
  /^\/admin(\/|$)/.test(c.req.path) ? next() : allowAllOrigins(c, next);

/** Only the headers that mean something on a reply that is data. */
const DATA_HEADERS = {
  crossOriginResourcePolicy: false,
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
  referrerPolicy: false,
  strictTransportSecurity: false,
  xDnsPrefetchControl: false,
  xDownloadOptions: false,
  xPermittedCrossDomainPolicies: false,
  xXssProtection: false,
  removePoweredBy: false,
};

const frameable = secureHeaders({ ...DATA_HEADERS, xFrameOptions: false });
const unframeable = secureHeaders({ ...DATA_HEADERS, xFrameOptions: 'DENY' });

/** `/embed` alone may be in a frame. */
export const dataHeaders: MiddlewareHandler = (c, next) =>
  (c.req.path === '/embed' ? frameable : unframeable)(c, next);

import type { Context, MiddlewareHandler } from 'hono';
import { Refusal } from '../refusal.ts';
import type { AppEnv } from './router.ts';

/** The longest period that a binding can have, so waiting this long always helps. */
const RETRY_AFTER_SECONDS = 60;

/** An IPv4 address, or the /64 of an IPv6 one: a single home or phone holds all of those. */
export function networkOf(address: string): string {
  if (!address.includes(':')) return address;
  const mapped = /\d+\.\d+\.\d+\.\d+$/.exec(address);
  if (mapped) return mapped[0];
  const [head = [], tail = []] = address.split('::').map((half) => half.split(':').filter(Boolean));
  const zeros = Array<string>(Math.max(0, 8 - head.length - tail.length)).fill('0');
  return [...head, ...zeros, ...tail]
    .slice(0, 4)
    .map((group) => Number.parseInt(group, 16).toString(16))
    .join(':');
}

export function callerNetwork(c: Context): string {
  return networkOf(c.req.header('CF-Connecting-IP') ?? 'unknown');
}

export async function spend(limit: RateLimit, key: string, what: string): Promise<void> {
  if ((await limit.limit({ key })).success) return;
  throw new Refusal('rate_limited', `Too many ${what}. Wait a minute, then try again.`, {
    retryAfter: RETRY_AFTER_SECONDS,
  });
}

export function spendAddressWrite(c: Context): Promise<void> {
  return spend((c as Context<AppEnv>).env.ADDRESS_WRITE_LIMIT, callerNetwork(c), 'writes from this address');
}

export const limitSignIns: MiddlewareHandler<AppEnv> = async (c, next) => {
  await spend(c.env.SIGN_IN_LIMIT, callerNetwork(c), 'sign-ups and sign-ins from this address');
  await spendAddressWrite(c);
  await next();
};

/** A row of more than about 1,000 bytes takes a page of 4 KB, and a move list may take three. */
const MAX_ORDINARY_BYTES = 600;

/** For a request that stores `text`. Long texts have a limit of their own, which bounds how fast one address fills the database. */
export async function spendIfLong(c: Context, text: string): Promise<void> {
  const limit = (c as Context<AppEnv>).env.LONG_WRITE_LIMIT;
  if (new TextEncoder().encode(text).length > MAX_ORDINARY_BYTES)
    await spend(limit, callerNetwork(c), 'very long solves or messages from this address');
}

/** More than a solve in one league writes. */
const ROWS_OF_ONE_WRITE = 100;
const MAX_EXTRA_WRITES = 10;

/** After a request: one that wrote many rows, such as a solve in 20 leagues, counts as several of its address's writes. */
export async function spendForRows(c: Context): Promise<void> {
  const { env, db } = (c as Context<AppEnv>).var.services;
  const extra = Math.min(MAX_EXTRA_WRITES, Math.floor(db.rowsWritten / ROWS_OF_ONE_WRITE));
  for (let spent = 0; spent < extra; spent++) await env.ADDRESS_WRITE_LIMIT.limit({ key: callerNetwork(c) });
}

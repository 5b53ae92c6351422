import type { MiddlewareHandler } from 'hono';
import { Refusal } from '../core/refusal.ts';
import type { AppEnv } from './router.ts';

/** Refuses every request while the operator has set `variable` to "off", or to what else plainly means that. */
export function unlessOff(variable: 'RACES' | 'TEAM_GAMES', what: string): MiddlewareHandler<AppEnv> {
  return (c, next) => {
    if (!/^\s*(off|false|no|0|disabled?)\s*$/i.test(String(c.env[variable]))) return next();
    throw new Refusal('switched_off', `The operator has switched ${what} off.`);
  };
}

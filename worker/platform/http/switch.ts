import type { MiddlewareHandler } from 'hono';
import { Refusal } from '../refusal.ts';
import { isOff } from '../settings.ts';
import type { AppEnv } from './router.ts';

/** Refuses every request while the operator has switched `variable` off. */
export function unlessOff(variable: 'RACES' | 'TEAM_GAMES', what: string): MiddlewareHandler<AppEnv> {
  return (c, next) => {
    if (!isOff(c.env[variable])) return next();
    throw new Refusal('switched_off', `The operator has switched ${what} off.`);
  };
}

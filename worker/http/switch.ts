import type { MiddlewareHandler } from 'hono';
import { Refusal } from '../core/refusal.ts';
import type { AppEnv } from './router.ts';

/** Whether a setting says "off", or what else plainly means that. */
export function isOff(setting: unknown): boolean {
  return /^\s*(off|false|no|0|disabled?)\s*$/i.test(String(setting));
}

/** Refuses every request while the operator has switched `variable` off. */
export function unlessOff(variable: 'RACES' | 'TEAM_GAMES', what: string): MiddlewareHandler<AppEnv> {
  return (c, next) => {
    if (!isOff(c.env[variable])) return next();
    throw new Refusal('switched_off', `The operator has switched ${what} off.`);
  };
}

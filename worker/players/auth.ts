import type { MiddlewareHandler } from 'hono';
import { digest } from '../core/codes.ts';
import { Refusal } from '../core/refusal.ts';
import { bearerToken } from '../http/operator.ts';
import { spend, spendAddressWrite, spendForRows } from '../http/rate-limit.ts';
import type { AppEnv } from '../http/router.ts';
import type { Services } from '../services.ts';
import { type PlayerRow, playerByToken } from './queries.ts';

type SignedInEnv = AppEnv & { Variables: { player: PlayerRow; tokenHash: string } };

type VisitorEnv = AppEnv & { Variables: { visitor: PlayerRow | undefined } };

interface Guard<Env extends AppEnv = SignedInEnv> {
  security: Record<string, string[]>[];
  middleware: [MiddlewareHandler<Env>];
}

function unknownToken(): Refusal {
  return new Refusal('unauthorized', 'This token is unknown. Sign in again with the recovery code.');
}

/** Refuses a player who is banned, or gone. */
export function assertActive<Row extends { status: PlayerRow['status'] | null }>(
  player: Row | undefined,
): asserts player is Row {
  if (player?.status === 'banned') throw new Refusal('banned', 'The operator has banned this player.');
  if (player?.status !== 'active') throw unknownToken();
}

/** For a token that comes in a message rather than in a header. */
export async function identify({ db }: Services, token: string): Promise<PlayerRow | undefined> {
  return db.first(playerByToken({ tokenHash: await digest(token) }));
}

function guard(admit: (player: PlayerRow) => void): Guard {
  const check: MiddlewareHandler<SignedInEnv> = async (c, next) => {
    const token = bearerToken(c);
    if (!token) {
      throw new Refusal(
        'unauthorized',
        'Send "Authorization: Bearer TOKEN". POST /api/v1/players gives a token.',
      );
    }
    const writes = c.req.method !== 'GET' && c.req.method !== 'HEAD';
    if (writes) await spendAddressWrite(c);
    const tokenHash = await digest(token);
    const player = await c.get('services').db.first(playerByToken({ tokenHash }));
    if (!player) throw unknownToken();
    if (writes) await spend(c.env.PLAYER_WRITE_LIMIT, player.id, 'writes by this player');
    admit(player);
    c.set('player', player);
    c.set('tokenHash', tokenHash);
    await next();
    await spendForRows(c);
  };
  return { security: [{ player: [] }], middleware: [check] };
}

/** Spread into a route that needs a player in good standing. Writes count against the rate limits. */
export const asPlayer: Guard = guard(assertActive);

/** The same, but open to a banned player, who keeps control of their own data. */
export const asAnyPlayer: Guard = guard(() => {});

/** For a read that is open to anyone, and shows more to a player who sends their token. */
export const asVisitor: Guard<VisitorEnv> = {
  security: [{}, { player: [] }],
  middleware: [
    async (c, next) => {
      const token = bearerToken(c);
      const player = token ? await identify(c.get('services'), token) : undefined;
      if (token && !player) throw unknownToken();
      c.set('visitor', player);
      await next();
    },
  ],
};

// Who can own a league: a player, or an edition through its editor key.
import type { MiddlewareHandler } from 'hono';
import { bearerToken } from '../../platform/http/request.ts';
import type { AppEnv } from '../../platform/http/router.ts';
import { type asPlayer, checkEditorKey } from '../../players/identity/auth.ts';
import { STRANGER, type Viewer } from '../../players/identity/names.ts';
import { isEditorKey } from '../../puzzles/editions/keys.ts';
import { EDITION_OWNER, MAX_OWNED } from './queries.ts';

/** An app may want one for each group of its users. */
const MAX_OWNED_BY_EDITION = 1000;

export interface LeagueOwner {
  /** A player's id, or `edition:ID`, which outlasts a change of the editor key. */
  id: string;
  viewer: Viewer;
  maxLeagues: number;
}

type OwnerEnv = AppEnv & { Variables: { owner: LeagueOwner } };

/** Opens a player's guard to an editor key as well. */
export function orEditor({ security, middleware: [checkPlayer] }: typeof asPlayer): {
  security: Record<string, string[]>[];
  middleware: [MiddlewareHandler<OwnerEnv>];
} {
  const check: MiddlewareHandler = async (c, next) => {
    const admit = (owner: LeagueOwner): Promise<void> => {
      c.set('owner', owner);
      return next();
    };
    const token = bearerToken(c);
    if (!token || !isEditorKey(token))
      return checkPlayer(c, () => admit({ id: c.var.player.id, viewer: STRANGER, maxLeagues: MAX_OWNED }));
    const { id } = await checkEditorKey(c, token);
    return admit({ id: EDITION_OWNER + id, viewer: id, maxLeagues: MAX_OWNED_BY_EDITION });
  };
  return { security: [...security, { editor: [] }], middleware: [check] };
}

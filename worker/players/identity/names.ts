// Which name a player is shown under. A host's name for its reader is personal data.

import { eq, ne, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { select } from '../../platform/db/sql.ts';
import { type Params, statement } from '../../platform/db/statement.ts';
import { hasPublicNames } from '../../puzzles/editions/lookup.ts';
import { generatedNameOf } from './generated-name.ts';
import { editionOf, who } from './queries.ts';
import { players } from './tables.ts';

/** Who is looking: the id of the edition whose readers' names they may see, or one of the two below. */
export type Viewer = string;

export const STRANGER: Viewer = '';
/** The operator, or an editor on a route that reaches only their own edition's players. */
export const MODERATOR: Viewer = '*';

function nameIf(playerId: SQLWrapper, viewer: SQLWrapper | Viewer, condition: SQL): SQL<string> {
  const isKnown = sql`${who.edition} is null or ${viewer} in (${who.edition}, ${MODERATOR}) or ${hasPublicNames(who.edition)}`;
  return sql`(
    select iif(${isKnown}, ${who.name}, ${generatedNameOf(who.id)}) from ${players} ${who}
    where ${who.id} = ${playerId} and ${condition})`;
}

/** A player's name, whatever their status. */
export function nameOf(playerId: SQLWrapper, viewer: SQLWrapper | Viewer = STRANGER): SQL<string> {
  return nameIf(playerId, viewer, sql`true`);
}

/** A banned player has one. It is null from the moment that a deletion begins. */
export function nameUnlessErased(
  playerId: SQLWrapper,
  viewer: SQLWrapper | Viewer = STRANGER,
): SQL<string | null> {
  return nameIf(playerId, viewer, ne(who.status, 'deleted'));
}

/** A player's name, or null if they are banned or deleted. */
export function activeName(playerId: SQLWrapper, viewer: SQLWrapper | Viewer = STRANGER): SQL<string | null> {
  return nameIf(playerId, viewer, eq(who.status, 'active'));
}

export const selectShown = statement((p: Params<{ player: string; viewer: Viewer }>) =>
  select({ name: activeName(p.player, p.viewer), edition: editionOf(p.player) }),
);

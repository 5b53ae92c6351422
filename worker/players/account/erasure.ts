import type { Query } from '../../platform/db/statement.ts';
import type { PlayerData } from '../../platform/feature.ts';
import type { Services } from '../../platform/services.ts';
import { keepOperatorsBan } from '../admission/queries.ts';
import { nextDeleted } from '../identity/queries.ts';
import { retire } from '../identity/rules.ts';

/** Last feature first, as each may still need the rows of those before it. */
function erasuresOf(parts: PlayerData[], playerId: string): Query[] {
  return parts.toReversed().flatMap((part) => part.erase(playerId));
}

/** One batch, so that the row which marks the deletion as unfinished goes only with all the rest. */
async function erase(services: Services, parts: PlayerData[], playerId: string): Promise<void> {
  for (const part of parts) await part.expel?.(services, playerId);
  await services.db.batch(erasuresOf(parts, playerId));
}

/**
 * Once the player is retired the deletion stands: if the rest fails now, `resumeDeletion` finishes it.
 * That also erases a player who was being merged into them.
 */
export async function deleteAccount(
  services: Services,
  parts: PlayerData[],
  playerId: string,
): Promise<void> {
  await retire(services, playerId, [keepOperatorsBan({ player: playerId })]);
  try {
    await erase(services, parts, playerId);
  } catch (error) {
    console.error({ event: 'deletion_postponed', playerId, message: (error as Error).message });
  }
}

/** Finishes one interrupted deletion, which is what the queries of one invocation allow. */
export async function resumeDeletion(services: Services, parts: PlayerData[]): Promise<void> {
  const player = await services.db.first(nextDeleted({}));
  if (player) await erase(services, parts, player.id);
}

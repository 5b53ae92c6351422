import type { PlayerData } from '../../platform/feature.ts';
import type { Services } from '../../platform/services.ts';
import { deleteOperatorsBan } from '../admission/queries.ts';
import { playerById, updateStatus } from '../identity/queries.ts';

/** A banned player keeps their data but counts nowhere, so lifting the ban restores their entries. Seats in live games stay lost. */
export async function setBanned(
  services: Services,
  parts: PlayerData[],
  id: string,
  banned: boolean,
): Promise<void> {
  const { db } = services;
  const status = banned ? 'banned' : 'active';
  const [[player]] = await db.write(banned ? [] : [deleteOperatorsBan({ player: id })], [playerById({ id })]);
  // A rebuild reads the player's whole history, so it is skipped when nothing would change.
  if (player && player.status !== status)
    await db.batch([updateStatus({ id, status }), ...parts.flatMap((part) => part.followBan?.(id) ?? [])]);
  if (banned) for (const part of parts) await part.expel?.(services, id);
}

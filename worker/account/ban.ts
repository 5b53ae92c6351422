import type { Player } from '../../shared/contract/players.ts';
import { deleteOperatorsBan } from '../admission/index.ts';
import { iso } from '../core/calendar.ts';
import type { PlayerData } from '../feature.ts';
import { noSuchPlayer, playerById, presentPlayer, updateStatus } from '../players/index.ts';
import type { Services } from '../services.ts';

/** A banned player keeps their data but counts nowhere, so lifting the ban restores their entries. Seats in live games stay lost. */
export async function setBanned(
  services: Services,
  parts: PlayerData[],
  id: string,
  banned: boolean,
): Promise<Player> {
  const { db } = services;
  const status = banned ? 'banned' : 'active';
  let [[player], [lifted] = []] = await db.batch([
    playerById({ id }),
    ...(banned ? [] : [deleteOperatorsBan({ player: id })]),
  ]);
  if (!player && lifted) return { id, name: 'Erased player', createdAt: iso(0), banned };
  // A rebuild reads the player's whole history, so it is skipped when nothing would change.
  if (player && player.status !== status) {
    const writes = [updateStatus({ id, status }), ...parts.flatMap((part) => part.followBan?.(id) ?? [])];
    [[player]] = await db.write(writes, [playerById({ id })]);
  }
  if (!player) throw noSuchPlayer();
  if (banned) for (const part of parts) await part.expel?.(services, id);
  return presentPlayer(player);
}

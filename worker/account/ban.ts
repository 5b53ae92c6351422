import type { Player } from '../../shared/contract/players.ts';
import type { PlayerData } from '../core/feature.ts';
import type { Services } from '../core/services.ts';
import { forgetReplies } from '../http/cache.ts';
import { noSuchPlayer, playerById, presentPlayer, updateStatus } from '../players/index.ts';

/** A banned player keeps their data but counts nowhere, so lifting the ban restores their entries. Seats in live games stay lost. */
export async function setBanned(
  services: Services,
  parts: PlayerData[],
  id: string,
  banned: boolean,
): Promise<Player> {
  const [[player]] = await services.db.write(
    [
      updateStatus({ id, status: banned ? 'banned' : 'active' }),
      ...parts.flatMap((part) => part.followBan?.(id) ?? []),
    ],
    [playerById({ id })],
  );
  if (!player) throw noSuchPlayer();
  forgetReplies(services.runtime);
  if (banned) for (const part of parts) await part.expel?.(services, id);
  return presentPlayer(player);
}

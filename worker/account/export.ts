import { iso } from '../core/calendar.ts';
import type { PlayerData } from '../core/feature.ts';
import type { Services } from '../core/services.ts';

/** Everything stored about a player, as JSON text, read in one transaction. */
export async function exportAccount(
  { db, runtime }: Services,
  parts: PlayerData[],
  player: string,
): Promise<string> {
  const lists = parts.flatMap((part) => Object.entries(part.exports));
  const chunks = await db.batch(lists.map(([, { query }]) => query({ player })));
  const fields = lists.map(([name], at) => {
    const items = chunks[at]?.map((chunk) => chunk.json).join();
    return `"${name}":${name === 'player' ? items || 'null' : `[${items}]`}`;
  });
  return `{"exportedAt":"${iso(runtime.now())}",\n${fields.join(',\n')}}\n`;
}

import { iso } from '../core/calendar.ts';
import type { Database } from '../db/database.ts';
import type { Chunk, Exported } from '../db/export.ts';
import type { PlayerData } from '../feature.ts';
import type { Services } from '../services.ts';

/** A list's objects, joined by commas. A page is read only when the one before it has been sent. */
async function* itemsOf(db: Database, list: Exported, player: string, page: Chunk[]): AsyncGenerator<string> {
  for (let separator = ''; ; ) {
    let [rows, after] = [0, ''];
    for (const chunk of page.splice(0)) {
      yield separator + chunk.json;
      [separator, rows, after] = [',', rows + chunk.rows, chunk.last];
    }
    if (rows < list.rowsInAPage) return;
    page = await db.all(list.query({ player, after }));
  }
}

/**
 * Everything stored about a player, as a stream of JSON. The first page of every list is read in one
 * transaction before the stream begins, so that a fault there is an ordinary error. A later one breaks the stream.
 * It gives undefined if the player has been erased or merged since the caller found them.
 */
export async function exportAccount(
  { db, runtime }: Services,
  parts: PlayerData[],
  player: string,
): Promise<ReadableStream<Uint8Array> | undefined> {
  const lists = parts.flatMap((part) => Object.entries(part.exports));
  const firstPages = await db.batch(lists.map(([, { query }]) => query({ player, after: null })));
  const [own] = firstPages[lists.findIndex(([name]) => name === 'player')] ?? [];
  if (!own) return undefined;

  async function* document(): AsyncGenerator<string> {
    yield `{"exportedAt":"${iso(runtime.now())}"`;
    for (const [at, [name, list]] of lists.entries()) {
      const page = firstPages[at] ?? [];
      if (name === 'player') {
        yield `,\n"player":${own?.json}`;
        continue;
      }
      yield `,\n"${name}":[`;
      yield* itemsOf(db, list, player, page);
      yield ']';
    }
    yield '}\n';
  }
  const texts = document();
  return new ReadableStream({
    async pull(stream): Promise<void> {
      const { done, value } = await texts.next();
      if (done) stream.close();
      else stream.enqueue(new TextEncoder().encode(value));
    },
  });
}

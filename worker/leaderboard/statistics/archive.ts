import type { PageQuery } from '../../../shared/contract/fields.ts';
import type { Archive, ArchiveQuery } from '../../../shared/contract/statistics.ts';
import { pageOf, parseCursor } from '../../platform/cursor.ts';
import type { Services } from '../../platform/services.ts';
import type { Viewer } from '../../players/identity/names.ts';
import { today } from '../../puzzles/daily/days.ts';
import { pastPuzzles } from '../../puzzles/daily/queries.ts';
import { presentPuzzle } from '../../puzzles/daily/rules.ts';
import { MAIN } from '../../puzzles/editions/lookup.ts';
import { readHeads } from '../rankings/summaries.ts';

const LEADERS = 3;

/** The puzzles of earlier days, newest first, each with the head of its ranking. */
export async function readArchive(
  services: Services,
  { edition = MAIN, difficulty, among, limit, cursor }: ArchiveQuery & PageQuery,
  viewer: Viewer,
): Promise<Archive> {
  const { db, runtime } = services;
  const { date } = await today(services, edition);
  const now = runtime.now();
  const list = `archive:${difficulty ?? ''}${edition && `:${edition}`}`;
  const [after] = parseCursor(list, cursor, ['']);
  const rows = await db.all(
    pastPuzzles({ edition, today: date, now, after, difficulty: difficulty ?? null, limit: limit + 1 }),
  );
  const { items, next } = pageOf(list, rows, limit, (row) => [row.id]);
  const heads = await readHeads(services, items, { limit: LEADERS, viewer, among });
  return {
    puzzles: items.map((puzzle, at) => ({
      ...presentPuzzle(puzzle, now),
      total: 0,
      leaders: [],
      ...heads[at],
    })),
    next,
  };
}

import type { PageQuery } from '../../shared/contract/fields.ts';
import type { Archive, ArchiveQuery } from '../../shared/contract/statistics.ts';
import { today } from '../core/calendar.ts';
import type { Services } from '../core/services.ts';
import { pageOf, parseCursor } from '../http/cursor.ts';
import { optimalOf, presentPuzzle, puzzlesBefore } from '../puzzles/index.ts';
import { readHeads } from '../rankings/index.ts';

/** The puzzles of earlier days, newest first, each with the head of its ranking. */
export async function readArchive(
  services: Services,
  { difficulty, limit, cursor }: ArchiveQuery & PageQuery,
): Promise<Archive> {
  const { db, runtime } = services;
  const { date } = today(services);
  const list = `archive:${difficulty ?? ''}`;
  const [id] = parseCursor(list, cursor, [date]);
  const isPast = id < date;
  const rows = await db.all(
    puzzlesBefore({ id: isPast ? id : date, difficulty: difficulty ?? null, limit: limit + 1 }),
  );
  const { items, next } = pageOf(list, rows, limit, (row) => [row.id]);
  const heads = await readHeads(
    db,
    items.map((puzzle) => ({ period: puzzle.id, by: 'moves', optimal: optimalOf(puzzle) })),
  );
  return {
    puzzles: items.map((puzzle, at) => ({
      ...presentPuzzle(puzzle, runtime.now()),
      total: 0,
      leaders: [],
      ...heads[at],
    })),
    next,
  };
}

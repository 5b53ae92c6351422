// A prize draw must not be held twice.
import type { Rehearsal } from './rehearsal.ts';
import { literalOf } from './write-sql.ts';

/** Its time of closing is 0, which marks it as lost. So it also does not make the Worker pass over an earlier contest. */
export function lostListOf(puzzleId: string): string {
  return `insert into closed_contests (puzzle_id, part, closes_at, size, entrants) values (${literalOf(puzzleId)}, 0, 0, 0, '[]')`;
}

/**
 * Gives an empty list of entrants to each contest that was open in the backup and has closed since, and returns
 * their ids. Drawn among the few in the backup, it would have another winner than the one who was announced.
 */
export async function voidLostDraws({ copy, header }: Rehearsal): Promise<string[]> {
  const takenAt = header ? Date.parse(header.takenAt) : '(select coalesce(max(created_at), 0) from scores)';
  const lost = await copy.query<{ id: string }>(
    `select id from puzzles where contest is not null and closes_at > ${takenAt} and closes_at <= ${Date.now()}
      and id not in (select puzzle_id from closed_contests) order by id`,
  );
  for (const { id } of lost) await copy.query(lostListOf(id));
  return lost.map(({ id }) => id);
}

// A contest's results: the draw among its entrants, and its standings as the editor sees them.
import { sql } from 'drizzle-orm';
import type { Draw, EditorsDraw, Standings } from '../../shared/contract/contests.ts';
import { MOST_DRAWN_PLACES } from '../../shared/contract/edition-limits.ts';
import type { PageQuery } from '../../shared/contract/fields.ts';
import { drawOrder } from '../../shared/daily/prize-draw.ts';
import { isActiveIn } from '../admission/index.ts';
import { readEntrants } from '../contests/index.ts';
import { iso } from '../core/calendar.ts';
import { Refusal } from '../core/refusal.ts';
import { type Params, statement } from '../db/statement.ts';
import { hostRefOf, nameOf } from '../players/index.ts';
import { isClosed, type PuzzleRow } from '../puzzles/index.ts';
import { chooseRanking, readPage } from '../rankings/index.ts';
import { hasResult } from '../scores/index.ts';
import type { Services } from '../services.ts';

/** `ids` is a JSON array. A name is null for a player who is banned or erased. */
const selectDrawn = statement((p: Params<{ ids: string; puzzle: string; edition: string }>) => {
  const id = sql`asked.value`;
  return sql<{ id: string; name: string | null; hasResult: number }>`
    select ${id} as id, iif(${isActiveIn(id, p.edition)}, ${nameOf(id)}, null) as name,
      ${hasResult(id, p.puzzle)} as hasResult
    from json_each(${p.ids}) asked`;
});

const selectRefs = statement(
  (p: Params<{ ids: string; edition: string }>) => sql<{ ref: string | null }>`
    select ${hostRefOf(sql`asked.value`, p.edition)} as ref from json_each(${p.ids}) asked`,
);

async function readOrder({ db }: Services, puzzle: PuzzleRow, ids: string[]): Promise<Draw['order']> {
  const rows = await db.all(
    selectDrawn({ ids: JSON.stringify(ids), puzzle: puzzle.id, edition: puzzle.edition }),
  );
  return rows.map(({ id, name, hasResult }, at) => ({
    place: at + 1,
    player: { id, name },
    disqualified: name === null || !hasResult,
  }));
}

function winnerOf(order: Draw['order']): Draw['winner'] {
  const { id, name } = order.find(({ disqualified }) => !disqualified)?.player ?? {};
  return id && name ? { id, name } : null;
}

export async function readDraw(services: Services, puzzle: PuzzleRow, limit: number): Promise<Draw> {
  if (!puzzle.contest) throw new Refusal('not_found', 'This puzzle is no contest, so it has no draw.');
  const { drawHash: hash, drawSecret: secret } = puzzle.contest;
  const open = { puzzleId: puzzle.id, hash, closesAt: iso(puzzle.closesAt) };
  const entrants = isClosed(puzzle, services.runtime.now()) && (await readEntrants(services, puzzle.id));
  if (!entrants) return { ...open, secret: null, entrants: null, order: [], winner: null };
  const first = async (places: number): Promise<Draw['order']> =>
    readOrder(services, puzzle, await drawOrder(secret, entrants, places));
  const order = await first(limit);
  const winner =
    winnerOf(order) ?? (limit < entrants.length ? winnerOf(await first(MOST_DRAWN_PLACES)) : null);
  return { ...open, secret, entrants, order, winner };
}

async function withRefs<Row extends { player: { id: string } }>(
  { db }: Services,
  edition: string,
  rows: Row[],
): Promise<(Row & { ref: string | null })[]> {
  const refs = await db.all(
    selectRefs({ edition, ids: JSON.stringify(rows.map(({ player }) => player.id)) }),
  );
  return rows.map((row, at) => ({ ...row, ref: refs[at]?.ref ?? null }));
}

export async function readEditorsDraw(
  services: Services,
  puzzle: PuzzleRow,
  limit: number,
): Promise<EditorsDraw> {
  const draw = await readDraw(services, puzzle, limit);
  return { ...draw, order: await withRefs(services, puzzle.edition, draw.order) };
}

export async function readStandings(
  services: Services,
  { edition, date }: PuzzleRow,
  request: PageQuery,
): Promise<Standings> {
  const ranking = await chooseRanking(services, 'daily', { edition, date });
  const { entries, total, next, closed, thinned } = await readPage(services.db, ranking, request);
  return {
    puzzleId: ranking.period,
    closed,
    entries: await withRefs(services, edition, entries),
    total,
    next,
    thinned,
  };
}

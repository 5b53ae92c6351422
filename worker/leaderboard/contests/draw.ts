// A contest's results: the draw among its entrants, and its standings as the editor sees them.

import { sql } from 'drizzle-orm';
import type { Draw, EditionDraw, Entrants, Standings } from '../../../shared/contract/contests.ts';
import { MAX_DRAWN_PLACES } from '../../../shared/contract/edition-limits.ts';
import type { PageQuery } from '../../../shared/contract/fields.ts';
import { drawPositions } from '../../../shared/daily/prize-draw.ts';
import { iso } from '../../platform/calendar.ts';
import { flag, select } from '../../platform/db/sql.ts';
import { type Params, statement } from '../../platform/db/statement.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import { isActiveIn } from '../../players/admission/queries.ts';
import type { Viewer } from '../../players/identity/names.ts';
import { nameOf, nameUnlessErased } from '../../players/identity/names.ts';
import { hostRefOf } from '../../players/identity/vouched.ts';
import { isClosed } from '../../puzzles/daily/rules.ts';
import type { Contest, PuzzleRow } from '../../puzzles/daily/tables.ts';
import { chooseRanking } from '../rankings/choice.ts';
import { readPage } from '../rankings/pages.ts';
import { hasResult } from '../scores/results.ts';
import { countEntrants, entrantAt, readEntrants } from './entrants.ts';

type Reader = { name: string | null; ref: string | null };

/** `positions` is a JSON array. A name is null for a player who is banned or erased. */
const selectDrawn = statement(
  (p: Params<{ positions: string; puzzle: string; edition: string; viewer: Viewer }>) => {
    const id = sql<string>`drawn.id`;
    return select(
      {
        id,
        name: sql<string | null>`iif(${isActiveIn(id, p.edition)}, ${nameOf(id, p.viewer)}, null)`,
        hasResult: flag(hasResult(id, p.puzzle)),
      },
      sql`from drawn`,
      sql`with drawn (id) as materialized (
        select ${entrantAt(p.puzzle, sql`asked.value`)} from json_each(${p.positions}) asked)`,
    );
  },
);

/** What the editor may know of each player. `ids` is a JSON array. */
const selectReaders = statement((p: Params<{ ids: string; edition: string }>) => {
  const id = sql`asked.value`;
  return select(
    { name: nameUnlessErased(id, p.edition), ref: hostRefOf(id, p.edition) },
    sql`from json_each(${p.ids}) asked`,
  );
});

async function readOrder(
  { db }: Services,
  puzzle: PuzzleRow,
  positions: number[],
  viewer: Viewer,
): Promise<Draw['order']> {
  const rows = await db.all(
    selectDrawn({ positions: JSON.stringify(positions), puzzle: puzzle.id, edition: puzzle.edition, viewer }),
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

function contestOf({ contest }: PuzzleRow): Contest {
  if (contest) return contest;
  throw new Refusal('not_found', 'This puzzle is no contest, so it has no draw.');
}

export async function readDraw(
  services: Services,
  puzzle: PuzzleRow,
  limit: number,
  viewer: Viewer,
): Promise<Draw> {
  const { drawHash: hash, drawSecret: secret } = contestOf(puzzle);
  const open = { puzzleId: puzzle.id, hash, closesAt: iso(puzzle.closesAt) };
  if (!isClosed(puzzle, services.runtime.now()))
    return { ...open, secret: null, total: null, order: [], winner: null };
  const total = await countEntrants(services, puzzle.id);
  const first = async (places: number): Promise<Draw['order']> =>
    readOrder(services, puzzle, await drawPositions(secret, total, places), viewer);
  const order = await first(limit);
  const winner = winnerOf(order) ?? (limit < total ? winnerOf(await first(MAX_DRAWN_PLACES)) : null);
  return { ...open, secret, total, order, winner };
}

export async function listEntrants(services: Services, puzzle: PuzzleRow): Promise<Entrants> {
  contestOf(puzzle);
  if (isClosed(puzzle, services.runtime.now())) return { entrants: await readEntrants(services, puzzle.id) };
  throw new Refusal(
    'forbidden',
    `The list of entrants is fixed when the contest closes, at ${iso(puzzle.closesAt)}.`,
    {
      reason: 'contest_open',
    },
  );
}

function readReaders(
  { db }: Services,
  edition: string,
  rows: { player: { id: string } }[],
): Promise<Reader[]> {
  return db.all(selectReaders({ edition, ids: JSON.stringify(rows.map(({ player }) => player.id)) }));
}

export async function readEditionDraw(
  services: Services,
  puzzle: PuzzleRow,
  limit: number,
): Promise<EditionDraw> {
  const draw = await readDraw(services, puzzle, limit, puzzle.edition);
  const readers = await readReaders(services, puzzle.edition, draw.order);
  const order = draw.order.map((place, at) => {
    const { name = null, ref = null } = readers[at] ?? {};
    return { ...place, player: { ...place.player, name }, ref };
  });
  return { ...draw, order };
}

export async function readStandings(
  services: Services,
  { edition, date }: PuzzleRow,
  request: PageQuery,
): Promise<Standings> {
  const ranking = await chooseRanking(services, 'daily', { edition, date });
  const { entries, total, next, closed } = await readPage(services, ranking, {
    ...request,
    viewer: edition,
  });
  const readers = await readReaders(services, edition, entries);
  return {
    puzzleId: ranking.period,
    closed,
    entries: entries.map((entry, at) => ({ ...entry, ref: readers[at]?.ref ?? null })),
    total,
    next,
  };
}

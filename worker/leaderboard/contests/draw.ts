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
import { nameOf, STRANGER } from '../../players/identity/names.ts';
import { readReaders } from '../../players/identity/vouched.ts';
import { isClosed } from '../../puzzles/daily/rules.ts';
import type { Contest, PuzzleRow } from '../../puzzles/daily/tables.ts';
import { chooseRanking } from '../rankings/choice.ts';
import { readPage } from '../rankings/pages.ts';
import { hasResult } from '../scores/results.ts';
import { countEntrants, entrantAt, readEntrants } from './entrants.ts';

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

function isDisqualified(drawn: { name: string | null; hasResult: boolean }): boolean {
  return drawn.name === null || !drawn.hasResult;
}

async function readOrder(
  { db }: Services,
  puzzle: PuzzleRow,
  positions: number[],
  viewer: Viewer,
): Promise<Draw['order']> {
  const rows = await db.all(
    selectDrawn({ positions: JSON.stringify(positions), puzzle: puzzle.id, edition: puzzle.edition, viewer }),
  );
  return rows.map((drawn, at) => ({
    place: at + 1,
    player: { id: drawn.id, name: drawn.name },
    disqualified: isDisqualified(drawn),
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
    return { ...open, secret: null, total: null, lost: false, order: [], winner: null };
  const [{ total = 0, lost = false } = {}] = await countEntrants(services, [puzzle.id]);
  const first = async (places: number): Promise<Draw['order']> =>
    readOrder(services, puzzle, await drawPositions(secret, total, places), viewer);
  const order = await first(limit);
  const winner = winnerOf(order) ?? (limit < total ? winnerOf(await first(MAX_DRAWN_PLACES)) : null);
  return { ...open, secret, total, lost, order, winner };
}

/** The winner's id for each of these closed contests. Unless a first place is disqualified, it takes two round trips. */
export async function findWinners(
  services: Services,
  contests: PuzzleRow[],
): Promise<(string | undefined)[]> {
  if (contests.length === 0) return [];
  const totals = await countEntrants(
    services,
    contests.map(({ id }) => id),
  );
  const queries = contests.map(async (puzzle, at) => {
    const positions = JSON.stringify(
      await drawPositions(contestOf(puzzle).drawSecret, totals[at]?.total ?? 0, 1),
    );
    return selectDrawn({ positions, puzzle: puzzle.id, edition: puzzle.edition, viewer: STRANGER });
  });
  const { firsts } = await services.db.readGroups({ firsts: await Promise.all(queries) });
  return Promise.all(
    contests.map(async (puzzle, at) => {
      const first = firsts[at];
      if (!first || !isDisqualified(first)) return first?.id;
      const positions = await drawPositions(
        contestOf(puzzle).drawSecret,
        totals[at]?.total ?? 0,
        MAX_DRAWN_PLACES,
      );
      return winnerOf(await readOrder(services, puzzle, positions, STRANGER))?.id;
    }),
  );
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

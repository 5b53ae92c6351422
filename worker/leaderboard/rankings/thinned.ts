// A thinned puzzle's rankings have no entries. They are worked out from its scores each time.
import type { SQL } from 'drizzle-orm';
import { eq, sql } from 'drizzle-orm';
import { parsed, select, valueIn } from '../../platform/db/sql.ts';
import type { Params } from '../../platform/db/statement.ts';
import { statement } from '../../platform/db/statement.ts';
import type { Services } from '../../platform/services.ts';
import { isActiveIn } from '../../players/admission/queries.ts';
import type { Viewer } from '../../players/identity/names.ts';
import { nameOf } from '../../players/identity/names.ts';
import { IS_CONTEST } from '../../puzzles/daily/queries.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { isEntered, isMember } from '../leagues/queries.ts';
import { readRankedFrom } from '../retention/restore.ts';
import { bestScores } from '../scores/results.ts';
import { placeOfResult } from './definitions.ts';
import type { Ranking } from './ranking.ts';
import type { RankedRow, Standing } from './reads.ts';

export type Placed = [player: string, key: number, tieBreak: number];

/** Selects the `player`, `key` and `tieBreak` of the entries that one of a puzzle's rankings would have. */
export function entriesOfPuzzle(puzzle: SQL, by: SQL, league: SQL): SQL {
  const player = sql`player`;
  const isThePuzzle = eq(puzzles.id, puzzle);
  return sql`
    select player, ${placeOfResult(by)} from (
      select *, ${valueIn(puzzles.endsAt, isThePuzzle, IS_CONTEST)} as contestEndsAt from (${bestScores({ puzzles: puzzle })}))
    where key is not null and (${league} = '' or (${isEntered(player, puzzle, league)} and ${isMember(player, league)}))
      and ${isActiveIn(player, valueIn(puzzles.edition, isThePuzzle))}`;
}

/** In parts, as a value in D1 holds 2 MB. */
const selectPlaced = statement((p: Params<{ puzzle: string; by: string; league: string }>) =>
  select(
    { placed: parsed<Placed[]>(sql`json_group_array(json_array(player, key, tieBreak))`) },
    sql`from (${entriesOfPuzzle(p.puzzle, p.by, p.league)}) group by substr(player, 1, 1)`,
  ),
);

const selectNames = statement((p: Params<{ ids: string; viewer: Viewer }>) =>
  select(
    { names: parsed<(string | null)[]>(sql`json_group_array(${nameOf(sql`asked.value`, p.viewer)})`) },
    sql`from json_each(${p.ids}) asked`,
  ),
);

export function comparePlaces([player, key, tieBreak]: Placed, other: Placed): number {
  return key - other[1] || tieBreak - other[2] || Number(player > other[0]) - Number(player < other[0]);
}

/** A whole ranking in order, with the rank of each entry. */
export class RankedList {
  private readonly ranks: number[] = [];

  constructor(
    readonly ranking: Ranking,
    readonly places: Placed[],
  ) {
    for (const [at, [, key]] of places.entries())
      this.ranks.push(
        !ranking.hasNoTies && key === places[at - 1]?.[1] ? (this.ranks.at(-1) as number) : at + 1,
      );
  }

  /** -1 if the player is not in it. */
  positionOf(player: string | undefined): number {
    return this.places.findIndex(([id]) => id === player);
  }

  standingOf(player: string): Standing {
    const at = this.positionOf(player);
    const rank = this.ranks[at];
    return {
      key: this.places[at]?.[1] ?? null,
      better: (rank ?? 1) - 1,
      tied: this.ranks.filter((other) => other === rank).length,
      total: this.places.length,
    };
  }

  /** The entries at these positions, with their names. */
  async rowsAt({ db }: Services, positions: number[], viewer: Viewer): Promise<RankedRow[]> {
    const places = positions.map((at) => this.places[at] as Placed);
    const { names = [] } =
      (await db.first(selectNames({ ids: JSON.stringify(places.map(([id]) => id)), viewer }))) ?? {};
    return places.map(([playerId, key, tieBreak], at) => ({
      playerId,
      name: names[at] ?? 'Deleted player',
      key,
      tieBreak,
      rank: this.ranks[positions[at] as number] as number,
    }));
  }
}

/**
 * Reads a ranking from its entries, or from its scores if it has been thinned. Thinning may begin while the
 * entries are read, so a past ranking is looked at before and after.
 */
export async function readEitherWay<Reply>(
  services: Services,
  { by, pastDate }: Ranking,
  fromEntries: () => Promise<Reply>,
  fromScores: () => Promise<Reply>,
): Promise<Reply> {
  const hasEntries = async (): Promise<boolean> =>
    !pastDate || pastDate >= (await readRankedFrom(services, pastDate)) || by === 'points';
  if (!(await hasEntries())) return fromScores();
  const reply = await fromEntries();
  return by === 'points' || (await hasEntries()) ? reply : fromScores();
}

export async function readList({ db }: Services, ranking: Ranking): Promise<RankedList> {
  const parts = await db.all(
    selectPlaced({ puzzle: ranking.period, by: ranking.by, league: ranking.league ?? '' }),
  );
  return new RankedList(ranking, parts.flatMap(({ placed }) => placed).sort(comparePlaces));
}

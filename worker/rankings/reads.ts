import { type SQL, sql } from 'drizzle-orm';
import { type Params, statement } from '../db/statement.ts';
import { nameOf, type Viewer } from '../players/index.ts';
import { counts, entries, SHIFT } from './tables.ts';
import { isTieBreak } from './tie-break.ts';

/** Where a key stands in a ranking. With no key, only `total` means anything. */
export interface Standing {
  key: number | null;
  /** Entries with a better rank. */
  better: number;
  /** Entries with this very rank. */
  tied: number;
  total: number;
}

/** The rank is null for a player who is not in the ranking. */
export function placeOf(standing: Standing | undefined): { rank: number | null; total: number } {
  return { rank: standing?.key == null ? null : standing.better + 1, total: standing?.total ?? 0 };
}

export interface EntryRow {
  playerId: string;
  name: string;
  key: number;
  since: number;
}

type Place = Pick<EntryRow, 'key' | 'since' | 'playerId'>;

type Listing = { ranking: string; limit: number; viewer: Viewer };

type Mine = { ranking: string; player: string };

/**
 * The better coarse buckets, plus the better exact keys under this key's own. `place` selects a key, a `since`
 * and a player. Only a contest counts entries: those with the same moves that its tie-break puts ahead.
 */
function standing(ranking: SQL, place: SQL): SQL<Standing> {
  const countTied = (comparison: SQL): SQL => sql`(
    select count(*) from ${entries} e where e.ranking = ${ranking} and e.key = here.key
      and (e.since, e.player_id) ${comparison} (+here.since, +here.player_id))`;
  const hasNoTies = isTieBreak(sql`here.since`);
  return sql`
    with here (key, since, player_id) as materialized (${place})
    select here.key,
      coalesce(sum(n) filter (where bucket < here.key >> ${SHIFT}), 0) + (
        select coalesce(sum(n), 0) from ${counts}
        where ranking = ${ranking} and level = 1
          and bucket >= here.key >> ${SHIFT} << ${SHIFT} and bucket < here.key
      ) + iif(${hasNoTies}, ${countTied(sql`<`)}, 0) as better,
      iif(${hasNoTies}, ${countTied(sql`=`)}, ${tiedAt(ranking, sql`here.key`)}) as tied,
      coalesce(sum(n), 0) as total
    from here left join ${counts} on ranking = ${ranking} and level = 0`;
}

function tiedAt(ranking: SQL, key: SQL): SQL {
  return sql`coalesce((select n from ${counts} where ranking = ${ranking} and level = 1 and bucket = ${key}), 0)`;
}

/** The plus sign strips the column's affinity, with which SQLite would seek by `key` alone and read a whole tie. */
function myEntry(p: Params<Mine>, column: SQL): SQL {
  return sql`(select +${column} from ${entries} where player_id = ${p.player} and ranking = ${p.ranking})`;
}

export const standingOfPlace = statement((p: Params<Place & { ranking: string }>) =>
  standing(p.ranking, sql`select ${p.key}, ${p.since}, ${p.playerId}`),
);

export const standingOfPlayer = statement((p: Params<Mine>) =>
  standing(
    p.ranking,
    sql`select +key, since, player_id from (select 1) left join ${entries} on player_id = ${p.player} and ranking = ${p.ranking}`,
  ),
);

/** A row value lets SQLite seek into a tie. The same test written with OR reads all of it. */
const PLACE = sql`(e.key, e.since, e.player_id)`;

function listed({ ranking, viewer }: Params<Listing>, extra: SQL = sql``): SQL {
  return sql`
    select e.player_id as playerId, ${nameOf(sql`e.player_id`, viewer)} as name, e.key, e.since ${extra}
    from ${entries} e where e.ranking = ${ranking}`;
}

export const entriesAfter = statement(
  (p: Params<Place & Listing>) => sql<EntryRow>`
    ${listed(p)} and ${PLACE} > (${p.key}, ${p.since}, ${p.playerId})
    order by e.key, e.since, e.player_id limit ${p.limit}`,
);

/** The player's entry and those that follow. If they have none, the ranking's first entries. */
export const entriesFromPlayer = statement(
  (p: Params<Mine & Listing>) => sql<EntryRow>`
    ${listed(p)} and ${PLACE} >= (
      coalesce(${myEntry(p, sql`key`)}, ${Number.MIN_SAFE_INTEGER}), ${myEntry(p, sql`since`)}, ${p.player})
    order by e.key, e.since, e.player_id limit ${p.limit}`,
);

/** Nearest first, each with the size of its tie, which may reach beyond them. */
export const entriesBeforePlayer = statement(
  (p: Params<Mine & Listing>) => sql<EntryRow & { tied: number }>`
    ${listed(p, sql`, ${tiedAt(p.ranking, sql`e.key`)} as tied`)}
      and ${PLACE} < (${myEntry(p, sql`key`)}, ${myEntry(p, sql`since`)}, ${p.player})
    order by e.key desc, e.since desc, e.player_id desc limit ${p.limit}`,
);

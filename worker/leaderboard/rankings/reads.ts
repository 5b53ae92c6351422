import type { SQLWrapper } from 'drizzle-orm';
import { desc, eq, gte, type SQL, sql } from 'drizzle-orm';
import { commas, countIn, select } from '../../platform/db/sql.ts';
import type { Statement } from '../../platform/db/statement.ts';
import { type Params, statement } from '../../platform/db/statement.ts';
import type { Viewer } from '../../players/identity/names.ts';
import { nameOf } from '../../players/identity/names.ts';
import { firstWithTimeOf, isContestTieBreak, tenthsOf } from '../contests/tie-break.ts';
import type { Lower } from './counts.ts';
import { countLower, lowerThan, tiedAt, tieOf } from './counts.ts';
import { blocks, entries, SHIFT } from './tables.ts';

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
  tieBreak: number;
}

export type RankedRow = EntryRow & { rank: number };

type Place = Pick<EntryRow, 'key' | 'tieBreak' | 'playerId'>;

type Listing = { ranking: string; limit: number; viewer: Viewer };

type Mine = { ranking: string; player: string };

export function isEntry(player: SQLWrapper, ranking: SQLWrapper): SQL {
  return sql`${entries.playerId} = ${player} and ${entries.ranking} = ${ranking}`;
}

/**
 * `place` selects a key, a tie-break and a player. Only a contest counts entries: those with the same moves and
 * the same time, which arrived earlier.
 */
function standing(ranking: SQL, place: SQL): Statement<Standing> {
  const [key, tieBreak] = [sql<number | null>`here.key`, sql`here.tieBreak`];
  const countTied = (comparison: SQL): SQL =>
    countIn(
      entries,
      eq(entries.ranking, ranking),
      eq(entries.key, key),
      gte(entries.tieBreak, firstWithTimeOf(tieBreak)),
      sql`(${entries.tieBreak}, ${entries.playerId}) ${comparison} (+${tieBreak}, +here.player)`,
    );
  const hasNoTies = isContestTieBreak(tieBreak);
  const inLowerBlocks = sql`sum(${blocks.total}) filter (where ${blocks.block} < ${key} >> ${SHIFT})`;
  const ahead = sql`json_array(
    iif(${hasNoTies}, ${countTied(sql`<`)}, 0), ${lowerThan(ranking, key, inLowerBlocks)},
    ${lowerThan(sql`iif(${hasNoTies}, ${tieOf(ranking, key)}, null)`, tenthsOf(tieBreak))})`;
  return select(
    {
      key,
      better: ahead.mapWith((json: string): number => {
        const [arrivedEarlier, byKey, byTime]: [number, Lower, Lower] = JSON.parse(json);
        return countLower(byKey) + countLower(byTime) + arrivedEarlier;
      }),
      tied: sql<number>`iif(${hasNoTies}, ${countTied(sql`=`)}, ${tiedAt(ranking, key)})`,
      total: sql<number>`coalesce(sum(${blocks.total}), 0)`,
    },
    sql`from here left join ${blocks} on ${blocks.ranking} = ${ranking}`,
    sql`with here (key, tieBreak, player) as materialized (${place})`,
  );
}

/** The plus sign strips the column's affinity, with which SQLite would seek by `key` alone and read a whole tie. */
function myEntry(p: Params<Mine>, column: SQLWrapper): SQL {
  return sql`(select +${column} from ${entries} where ${isEntry(p.player, p.ranking)})`;
}

export const standingOfPlace = statement((p: Params<Place & { ranking: string }>) =>
  standing(p.ranking, sql`select ${p.key}, ${p.tieBreak}, ${p.playerId}`),
);

export const standingOfPlayer = statement((p: Params<Mine>) =>
  standing(
    p.ranking,
    sql`select +${entries.key}, ${entries.tieBreak}, ${entries.playerId}
      from (select 1) left join ${entries} on ${isEntry(p.player, p.ranking)}`,
  ),
);

/** The order of a ranking. As a row value it lets SQLite seek into a tie, where the same test written with OR reads all of it. */
export const ORDER: SQL = commas([entries.key, entries.tieBreak, entries.playerId]);

function fieldsOf({ viewer }: Params<Listing>): { [Name in keyof EntryRow]: SQL<EntryRow[Name]> } {
  const { playerId, key, tieBreak } = entries;
  return {
    playerId: sql`${playerId}`,
    name: nameOf(playerId, viewer),
    key: sql`${key}`,
    tieBreak: sql`${tieBreak}`,
  };
}

function listed(p: Params<Listing>, comparison: SQL, order: SQL = ORDER): SQL {
  return sql`from ${entries} where ${entries.ranking} = ${p.ranking} and (${ORDER}) ${comparison} order by ${order} limit ${p.limit}`;
}

export const entriesAfter = statement((p: Params<Place & Listing>) =>
  select(fieldsOf(p), listed(p, sql`> (${p.key}, ${p.tieBreak}, ${p.playerId})`)),
);

/** The player's entry and those that follow. If they have none, the ranking's first entries. */
export const entriesFromPlayer = statement((p: Params<Mine & Listing>) => {
  const key = sql`coalesce(${myEntry(p, entries.key)}, ${Number.MIN_SAFE_INTEGER})`;
  return select(fieldsOf(p), listed(p, sql`>= (${key}, ${myEntry(p, entries.tieBreak)}, ${p.player})`));
});

/** Nearest first, each with the size of its tie, which may reach beyond them. */
export const entriesBeforePlayer = statement((p: Params<Mine & Listing>) =>
  select(
    { ...fieldsOf(p), tied: tiedAt(p.ranking, entries.key) },
    listed(
      p,
      sql`< (${myEntry(p, entries.key)}, ${myEntry(p, entries.tieBreak)}, ${p.player})`,
      commas([entries.key, entries.tieBreak, entries.playerId].map(desc)),
    ),
  ),
);

// The counts that ranks are made of.

import type { SQL, SQLWrapper } from 'drizzle-orm';
import { sql } from 'drizzle-orm';
import { assign, excluded, insertSelect, valueIn } from '../../platform/db/sql.ts';
import { isContestTieBreak, tenthsOf } from '../contests/tie-break.ts';
import { isSideOf } from './ranking.ts';
import { blocks, SHIFT } from './tables.ts';

const PLACE_MASK = (1 << SHIFT) - 1;

function pathOf(place: SQLWrapper): SQL {
  return sql`'$."' || ${place} || '"'`;
}

function isBlockOf(ranking: SQLWrapper, key: SQLWrapper): SQL {
  return sql`${blocks.ranking} = ${ranking} and ${blocks.block} = ${key} >> ${SHIFT}`;
}

/** The size of a ranking. */
export function totalOf(ranking: SQLWrapper, among?: SQLWrapper): SQL<number> {
  return sql`(select coalesce(sum(${blocks.total}), 0) from ${blocks} where ${isSideOf(blocks.ranking, ranking, among)})`;
}

/** How many entries have this very key. */
export function tiedAt(ranking: SQLWrapper, key: SQLWrapper): SQL<number> {
  return sql`coalesce((
    select ${blocks.counts} ->> (${pathOf(sql`(${key} & ${PLACE_MASK})`)}) from ${blocks} where ${isBlockOf(ranking, key)}), 0)`;
}

/** What `countLower` needs: the entries of the lower blocks, the counts of the key's own, and its place there. */
export type Lower = [inLowerBlocks: number, counts: Record<number, number> | null, place: number | null];

/** Selects a `Lower` as JSON. The Worker adds up the key's own block, since D1 would bill each count as a row. */
export function lowerThan(ranking: SQLWrapper, key: SQLWrapper, inLowerBlocks?: SQL): SQL {
  const summed = sql`(
    select sum(${blocks.total}) from ${blocks} where ${blocks.ranking} = ${ranking} and ${blocks.block} < ${key} >> ${SHIFT})`;
  const counts = valueIn(blocks.counts, isBlockOf(ranking, key));
  return sql`json_array(coalesce(${inLowerBlocks ?? summed}, 0), json(${counts}), ${key} & ${PLACE_MASK})`;
}

/** How many entries have a lower key. */
export function countLower([inLowerBlocks, counts, place]: Lower): number {
  let sum = inLowerBlocks;
  for (const other in counts) if (Number(other) < (place ?? 0)) sum += counts[Number(other)] as number;
  return sum;
}

/** The entrants of a contest who have the same moves are counted once more, by their time, under this name. */
export function tieOf(ranking: SQLWrapper, key: SQLWrapper): SQL {
  return sql`(${ranking} || '#' || cast(${key} as integer))`;
}

/** Changes the counts. `changes` selects a `ranking`, a `key`, a `tieBreak`, and a `sign` that adds or removes that entry. */
export function changeCounts(changes: SQL): SQL {
  const [ranking, key] = [sql`change.ranking`, sql`change.key`];
  const block = {
    ranking: sql`ranking`,
    block: sql`key >> ${SHIFT}`,
    total: sql`sum(growth)`,
    counts: sql`json_group_object(cast(key & ${PLACE_MASK} as text), growth)`,
  };
  const tallies = sql`
    select iif(isTie, ${tieOf(ranking, key)}, ${ranking}) as ranking,
      iif(isTie, ${tenthsOf(sql`change.tieBreak`)}, ${key}) as key, sum(sign) as growth
    from (${changes}) change cross join (select 0 as isTie union all select 1)
    where not isTie or ${isContestTieBreak(sql`change.tieBreak`)}
    group by 1, 2 having sum(sign) <> 0`;
  // A patch removes the keys whose count has fallen to zero.
  const counts = sql`json_patch(${blocks.counts}, (
    select json_group_object(tally.key, nullif(tally.value + coalesce(${blocks.counts} ->> (${pathOf(sql`tally.key`)}), 0), 0))
    from json_each(${excluded(blocks.counts)}) tally))`;
  return sql`
    ${insertSelect(blocks, block, sql`from (${tallies}) where true group by 1, 2`)}
    on conflict do update set ${assign(blocks, { total: sql`${blocks.total} + ${excluded(blocks.total)}`, counts })}`;
}

// How a period that is long over gives up its entries, and keeps a snapshot of each ranking's head.

import { eq, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { commas, existsIn, insertSelect } from '../../platform/db/sql.ts';
import { build, type Params, type Query, statement } from '../../platform/db/statement.ts';
import { IS_ANY_MERGE_UNDER_WAY } from '../../players/identity/merge.ts';
import { freezeEntrants } from '../contests/entrants.ts';
import { deleteCountsOf, totalOf } from './counts.ts';
import { isOfPeriod } from './ranking.ts';
import { ORDER } from './reads.ts';
import { counts, entries, frozenPeriods, snapshots } from './tables.ts';

const KEPT_LEADERS = 100;

/** `periods` is a JSON array, and `limit` the most rows that a statement changes. */
type Step = { periods: string; limit: number; now: number };

const PERIOD = sql`period.value`;

/** Whether all of a period's rankings have their snapshots. From then on, nothing gives it a new entry. */
export function isFrozen(period: SQLWrapper): SQL {
  return existsIn(frozenPeriods, eq(frozenPeriods.name, period));
}

/** The `ranking` of each coarse count whose ranking has entries and no snapshot yet. */
function lackingSnapshot(period: SQL): SQL {
  return sql`${isOfPeriod(counts.ranking, period)} and ${counts.level} = 0 and ${counts.n} > 0
    and not ${existsIn(snapshots, eq(snapshots.ranking, counts.ranking))}`;
}

/** Results that a merge has yet to move are in no ranking, so nothing is frozen until it is done. */
const MAY_FREEZE = sql`not ${isFrozen(PERIOD)} and not ${IS_ANY_MERGE_UNDER_WAY}`;

const takeSnapshots = statement((p: Params<Step>) => {
  const ranking = sql`due.ranking`;
  const leaders = sql`(
    select json_group_array(json_array(player, key)) from (
      select ${entries.playerId} as player, ${entries.key} as key from ${entries} where ${entries.ranking} = ${ranking}
      order by ${ORDER} limit ${KEPT_LEADERS}))`;
  return insertSelect(
    snapshots,
    { ranking, takenAt: p.now, total: totalOf(ranking), leaders },
    sql`from (
      select distinct ${counts.ranking} as ranking from json_each(${p.periods}) period cross join ${counts}
      where ${MAY_FREEZE} and ${lackingSnapshot(PERIOD)} limit ${p.limit}) due`,
  );
});

const freeze = statement((p: Params<Step>) =>
  insertSelect(
    frozenPeriods,
    { name: PERIOD },
    sql`from json_each(${p.periods}) period where ${MAY_FREEZE} and not ${existsIn(counts, lackingSnapshot(PERIOD))}`,
  ),
);

const deleteEntries = statement((p: Params<Step>) => {
  const key = commas([entries.playerId, entries.ranking]);
  return build.delete(entries).where(sql`(${key}) in (
    select ${key} from json_each(${p.periods}) period cross join ${entries}
    where ${isFrozen(PERIOD)} and ${isOfPeriod(entries.ranking, PERIOD)} limit ${p.limit})`);
});

/** Only once the period's entries are gone: dropping an entry, as a ban does, lowers its counts. */
const deleteCounts = statement((p: Params<Step>) =>
  deleteCountsOf(
    p.periods,
    sql`${isFrozen(PERIOD)} and not ${existsIn(entries, isOfPeriod(entries.ranking, PERIOD))}`,
    p.limit,
  ),
);

/** One step. Beside a marker for each period, it writes 6 × `limit` rows at most, index entries included. */
export function thinRankings(step: Step): Query[] {
  return [
    freezeEntrants({}),
    takeSnapshots(step),
    freeze(step),
    deleteEntries({ ...step, limit: 2 * step.limit }),
    deleteCounts(step),
  ];
}

/** Whether `thinRankings` has nothing left to do. */
export function areRankingsThinned(periods: SQL): SQL {
  return sql`not exists (
    select 1 from json_each(${periods}) period
    where not ${isFrozen(PERIOD)} or ${existsIn(counts, isOfPeriod(counts.ranking, PERIOD))})`;
}

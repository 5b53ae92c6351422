// How a period that is long over gives up its entries, and keeps a snapshot of each ranking's head.
import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { type Params, type Query, statement } from '../db/statement.ts';
import { IS_ANY_MERGE_UNDER_WAY } from '../players/index.ts';
import { freezeEntrants } from './entrants.ts';
import { isOfPeriod } from './ranking.ts';
import { counts, entries, frozenPeriods, snapshots } from './tables.ts';

const KEPT_LEADERS = 100;

/** `periods` is a JSON array, and `limit` the most rows that a statement changes. */
type Step = { periods: string; limit: number; now: number };

const PERIOD = sql`period.value`;

/** Whether all of a period's rankings have their snapshots. From then on, nothing gives it a new entry. */
export function isFrozen(period: SQLWrapper): SQL {
  return sql`exists (select 1 from ${frozenPeriods} frozen where frozen.name = ${period})`;
}

/** The `ranking` of each coarse count whose ranking has entries and no snapshot yet. */
function lackingSnapshot(period: SQL): SQL {
  return sql`${isOfPeriod(period)} and level = 0 and n > 0
    and not exists (select 1 from ${snapshots} taken where taken.ranking = counts.ranking)`;
}

/** Results that a merge has yet to move are in no ranking, so nothing is frozen until it is done. */
const MAY_FREEZE = sql`not ${isFrozen(PERIOD)} and not ${IS_ANY_MERGE_UNDER_WAY}`;

const takeSnapshots = statement(
  (p: Params<Step>) => sql`
    insert into ${snapshots} (ranking, taken_at, total, leaders)
    select due.ranking, ${p.now}, (select sum(n) from ${counts} where ranking = due.ranking and level = 0), (
      select json_group_array(json_array(player_id, key)) from (
        select player_id, key from ${entries} where ranking = due.ranking
        order by key, since, player_id limit ${KEPT_LEADERS}))
    from (
      select distinct ranking from json_each(${p.periods}) period cross join ${counts}
      where ${MAY_FREEZE} and ${lackingSnapshot(PERIOD)} limit ${p.limit}) due`,
);

const freeze = statement(
  (p: Params<Step>) => sql`
    insert into ${frozenPeriods} (name) select ${PERIOD} from json_each(${p.periods}) period
    where ${MAY_FREEZE} and not exists (select 1 from ${counts} where ${lackingSnapshot(PERIOD)})`,
);

const deleteEntries = statement(
  (p: Params<Step>) => sql`
    delete from ${entries} where (player_id, ranking) in (
      select player_id, ranking from json_each(${p.periods}) period cross join ${entries}
      where ${isFrozen(PERIOD)} and ${isOfPeriod(PERIOD)} limit ${p.limit})`,
);

/** Only once the period's entries are gone: dropping an entry, as a ban does, lowers its counts. */
const deleteCounts = statement(
  (p: Params<Step>) => sql`
    delete from ${counts} where (ranking, level, bucket) in (
      select ranking, level, bucket from json_each(${p.periods}) period cross join ${counts}
      where ${isFrozen(PERIOD)} and not exists (select 1 from ${entries} where ${isOfPeriod(PERIOD)})
        and ${isOfPeriod(PERIOD)} limit ${p.limit})`,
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
    where not ${isFrozen(PERIOD)} or exists (select 1 from ${counts} where ${isOfPeriod(PERIOD)}))`;
}

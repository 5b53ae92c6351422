// Every change to the entries goes through here, which keeps the counts in step with them.

import { eq, type SQL, sql } from 'drizzle-orm';
import { assign, excluded, insertSelect, valueIn } from '../../platform/db/sql.ts';
import { build, type Params, type Query, statement, type Value } from '../../platform/db/statement.ts';
import { statusOf } from '../../players/identity/queries.ts';
import { freezeEntrants } from '../contests/entrants.ts';
import { deleteCountsOf } from './counts.ts';
import { contributionsOf, RESULT_COLUMNS } from './definitions.ts';
import { isOfLeague, rankingIdSql } from './ranking.ts';
import { isEntry } from './reads.ts';
import { counts, entries, SHIFT } from './tables.ts';
import { isFrozen } from './thinning.ts';

type ForPlayer<Args> = { [Name in keyof Args]: Value } & { player: string };

/** SQL that goes by stored rows alone, so that a repeat or a race changes nothing twice. */
type Source<Args> = (params: Params<Args>) => SQL;

const RANKING = rankingIdSql(sql`period`, sql`measure`, sql`league`);

const BUCKET = sql`iif(sign > 0, wanted.key, ${entries.key}) >> shift`;

/** +1 at each level's new bucket and −1 at its old one. It reads the entries, so it runs before they change. */
function moveCounts(wanted: SQL, player: SQL): SQL {
  const change = { ranking: sql`wanted.ranking`, level: sql`level`, bucket: BUCKET, n: sql`sum(sign)` };
  return sql`
    with ${wanted},
    steps (level, shift, sign) as (values (0, ${SHIFT}, 1), (0, ${SHIFT}, -1), (1, 0, 1), (1, 0, -1))
    ${insertSelect(counts, change, sql`from wanted`)}
    left join ${entries} on ${isEntry(player, sql`wanted.ranking`)}
    cross join steps
    where wanted.key is not ${entries.key} and ${BUCKET} is not null
    group by 1, 2, 3 having sum(sign) <> 0
    on conflict do update set ${assign(counts, { n: sql`${counts.n} + ${excluded(counts.n)}` })}`;
}

function upsertEntries(wanted: SQL, player: SQL): SQL {
  const [key, tieBreak] = [excluded(entries.key), excluded(entries.tieBreak)];
  const entry = { playerId: player, ranking: sql`ranking`, key: sql`key`, tieBreak: sql`tieBreak` };
  return sql`
    with ${wanted}
    ${insertSelect(entries, entry, sql`from wanted where true`)}
    on conflict do update set ${assign(entries, { key, tieBreak })}
    where ${entries.key} <> ${key} or ${entries.tieBreak} <> ${tieBreak}`;
}

/** `wanted` defines common table expressions. The last is `wanted (ranking, key, tieBreak)`: entries that the player should have. */
function putEntries<Args extends ForPlayer<Args>>(wanted: Source<Args>): (args: Args) => Query[] {
  const steps = [moveCounts, upsertEntries].map((step) =>
    statement((p: Params<Args>) => step(wanted(p), p.player)),
  );
  return (args) => steps.map((step) => step(args));
}

function dropEntries<Args extends ForPlayer<Args>>(which: Source<Args>): (args: Args) => Query[] {
  const isDropped = (p: Params<Args>): SQL => sql`${entries.playerId} = ${p.player} and ${which(p)}`;
  const uncount = statement((p: Params<Args>) =>
    moveCounts(
      sql`wanted (ranking, key) as (select ${entries.ranking}, null from ${entries} where ${isDropped(p)})`,
      p.player,
    ),
  );
  const remove = statement((p: Params<Args>) => build.delete(entries).where(isDropped(p)));
  return (args) => [uncount(args), remove(args)];
}

/** The player's key in a ranking, or null. */
export function keyIn(player: SQL, ranking: SQL): SQL {
  return valueIn(entries.key, isEntry(player, ranking));
}

/**
 * Makes the queries, for one batch, that credit new results on one puzzle. `gains` selects RESULT_COLUMNS,
 * with `points` cut down to what has not been credited yet. The totals grow by that much, so the cost does
 * not grow with a player's history.
 */
export function addResults<Args extends ForPlayer<Args>>(gains: Source<Args>): (args: Args) => Query[] {
  return putEntries<Args>(
    (p) => sql`
      gains as materialized (select ${RESULT_COLUMNS} from (${gains(p)}) where not ${isFrozen(sql`puzzle`)}),
      wanted (ranking, key, tieBreak) as (
        select ${RANKING}, added.key + coalesce(${entries.key}, 0), max(added.tieBreak, coalesce(${entries.tieBreak}, 0))
        from (${contributionsOf(sql`gains`)}) added
        left join ${entries} on isTotal and ${isEntry(p.player, RANKING)})`,
  );
}

function entriesFrom(results: SQL): SQL {
  return sql`
    results as (select ${RESULT_COLUMNS} from (${results})),
    wanted (ranking, key, tieBreak) as (
      select ${RANKING}, sum(key), max(tieBreak) from (${contributionsOf(sql`results`)})
      where not ${isFrozen(sql`period`)} group by 1)`;
}

/** A new solve can only reach an open contest. Every other change to the entries goes through this. */
function afterClosings<Args>(...steps: ((args: Args) => Query[])[]): (args: Args) => Query[] {
  return (args) => [freezeEntrants({}), ...steps.flatMap((step) => step(args))];
}

/** Makes the queries, for one batch, that set a player's entries in every ranking that `results` count in. */
export function putResults<Args extends ForPlayer<Args>>(results: Source<Args>): (args: Args) => Query[] {
  return afterClosings(putEntries<Args>((p) => entriesFrom(results(p))));
}

/** As `putResults`, and they also take the player out of every other ranking. */
export function replaceResults<Args extends ForPlayer<Args>>(results: Source<Args>): (args: Args) => Query[] {
  const drop = dropEntries<Args>(
    (p) => sql`${entries.ranking} not in (with ${entriesFrom(results(p))} select ranking from wanted)`,
  );
  return afterClosings(
    drop,
    putEntries<Args>((p) => entriesFrom(results(p))),
  );
}

/** Queries, for one batch, that take a player out of every ranking. */
export const removeEntries = afterClosings(dropEntries<{ player: string }>(() => sql`true`));

/** The same, if the player is being merged into another. Only readers enter contests, and they cannot be merged. */
export const removeMergedEntries = dropEntries<{ player: string }>(
  (p) => sql`${statusOf(p.player)} = 'merged'`,
);

/** Queries, for one batch, that take a player out of a league's rankings. */
export const removeLeagueEntries = dropEntries<{ player: string; league: string }>((p) =>
  isOfLeague(entries.ranking, p.league),
);

/** `periods` is a JSON array. */
export const clearEmptyCounts = statement((p: Params<{ periods: string }>) =>
  deleteCountsOf(p.periods, eq(counts.n, 0)),
);

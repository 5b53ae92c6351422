// Every change to the entries goes through here, which keeps the counts in step with them.

import type { SQL, SQLWrapper } from 'drizzle-orm';
import { eq, sql } from 'drizzle-orm';
import { assign, excluded, insertSelect, valueIn } from '../../platform/db/sql.ts';
import type { Arguments, Params, Query } from '../../platform/db/statement.ts';
import { build, standIns, statement, written } from '../../platform/db/statement.ts';
import { isApart, statusOf } from '../../players/identity/queries.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { freezeEntrants } from '../contests/entrants.ts';
import { isThinned } from '../retention/progress.ts';
import { changeCounts } from './counts.ts';
import { contributionsOf, periodOfResult, SPANS } from './definitions.ts';
import { isOfLeague, isOfPeriod, peopleOf, sideOf } from './ranking.ts';
import { isEntry, isEntryAmong } from './reads.ts';
import { entries } from './tables.ts';

/** SQL that goes by stored rows alone, so that a repeat or a race changes nothing twice. */
type Source<Args> = (params: Params<Args>) => SQL;

type Queries<Args> = (args: Args) => Query[];

/** `wanted` selects a `player`, a `ranking`, a `key` and a `tieBreak`. A null key takes the entry away. */
function countChanges(wanted: SQL): SQL {
  const side = (wish: SQL, stored: SQLWrapper): SQL => sql`iif(sign > 0, ${wish}, ${stored})`;
  return changeCounts(sql`
    with wanted as materialized (${wanted})
    select wanted.ranking, ${side(sql`wanted.key`, entries.key)} as key,
      ${side(sql`wanted.tieBreak`, entries.tieBreak)} as tieBreak, sign
    from wanted left join ${entries} on ${isEntry(sql`wanted.player`, sql`wanted.ranking`)}
    cross join (select 1 as sign union all select -1)
    where (wanted.key, wanted.tieBreak) is not (${entries.key}, ${entries.tieBreak})
      and ${side(sql`wanted.key`, entries.key)} is not null`);
}

function upsertEntries(wanted: SQL): SQL {
  const [key, tieBreak] = [excluded(entries.key), excluded(entries.tieBreak)];
  const entry = { playerId: sql`player`, ranking: sql`ranking`, key: sql`key`, tieBreak: sql`tieBreak` };
  return sql`
    with wanted as materialized (${wanted})
    ${insertSelect(entries, entry, sql`from wanted where key is not null`)}
    on conflict do update set ${assign(entries, { key, tieBreak })}
    where ${entries.key} <> ${key} or ${entries.tieBreak} <> ${tieBreak}`;
}

function deleteEntries(wanted: SQL): SQLWrapper {
  return build
    .delete(entries)
    .where(
      sql`(${entries.playerId}, ${entries.ranking}) in (select player, ranking from (${wanted}) where key is null)`,
    );
}

/** The counts change first, as they are worked out from the entries that are about to change. */
function writing<Args extends Arguments<Args>>(
  wanted: Source<Args>,
  ...changes: ((wanted: SQL) => SQLWrapper)[]
): Queries<Args> {
  const source = written(wanted(standIns()));
  const steps = [countChanges, ...changes].map((step) => statement((_: Params<Args>) => step(source)));
  return (args) => steps.map((step) => step(args));
}

/** A new solve can only reach an open contest. Every other change to the entries goes through this. */
function afterClosings<Args>(...steps: Queries<Args>[]): Queries<Args> {
  return (args) => [freezeEntrants({}), ...steps.flatMap((step) => step(args))];
}

/** The player's key in a ranking, on either side, or null. */
export function keyIn(player: SQL, ranking: SQL): SQL {
  return valueIn(entries.key, isEntryAmong(player, ranking));
}

/** What `results` add to the rankings that have entries, which a thinned puzzle's do not. */
function storedContributions(results: SQL): SQL {
  return sql`(select * from (${contributionsOf(sql`(${results})`)}) where isTotal or not ${isThinned(sql`date`)})`;
}

/** Adds up contributions to the entries that they make. */
export function sumOf(contributions: SQL): SQL {
  return sql`select player, ranking, sum(key) as key, max(tieBreak) as tieBreak from ${contributions} group by 1, 2`;
}

/** Selects the stored entries that meet the condition, as ones to take away. */
function removals(condition: SQL, from: SQL = sql`${entries}`): SQL {
  return sql`select ${entries.playerId} as player, ${entries.ranking} as ranking, null as key, null as tieBreak from ${from} where ${condition}`;
}

/** The entries that `computed` selects, and the removal of every other that `stored` selects. */
function inPlaceOf(computed: SQL, stored: SQL): SQL {
  return sql`
    with computed as materialized (${computed})
    select * from computed union all select * from (${stored}) where ranking not in (select ranking from computed)`;
}

/**
 * Makes the queries, for one batch, that credit new results on one puzzle. `gains` selects results, with `points`
 * cut down to what has not been credited yet. The totals grow by that much, so the cost does not grow with a
 * player's history.
 */
export function addResults<Args extends Arguments<Args>>(gains: Source<Args>): Queries<Args> {
  return writing<Args>(
    (p) => sql`
      with gains as materialized (select * from (${gains(p)}) where not ${isThinned(sql`date`)})
      select player, added.ranking, added.key + coalesce(${entries.key}, 0) as key,
        max(added.tieBreak, coalesce(${entries.tieBreak}, 0)) as tieBreak
      from (${contributionsOf(sql`gains`)}) added
      left join ${entries} on isTotal and ${isEntry(sql`player`, sql`added.ranking`)}`,
    upsertEntries,
  );
}

/** Makes the queries, for one batch, that set the entries in every ranking that `results` count in. */
export function putResults<Args extends Arguments<Args>>(results: Source<Args>): Queries<Args> {
  return afterClosings(writing<Args>((p) => sumOf(storedContributions(results(p))), upsertEntries));
}

/** As `putResults`, and they also take the player out of every other ranking. */
export function replaceResults<Args extends Arguments<Args>>(
  player: Source<Args>,
  results: (player: SQL) => SQL,
): Queries<Args> {
  const wanted: Source<Args> = (p) =>
    inPlaceOf(
      sumOf(storedContributions(results(written(player(p))))),
      removals(eq(entries.playerId, player(p))),
    );
  return afterClosings(writing(wanted, upsertEntries, deleteEntries));
}

/** Selects the `edition`, `date` and `week` of each of these puzzles, with its id as `puzzle`. */
function factsOf(ids: SQL): SQL {
  const { id, edition, date, week } = puzzles;
  return sql`(select ${id} as puzzle, ${edition} as edition, ${date} as date, ${week} as week from ${puzzles} where ${id} in (${ids}))`;
}

/** The player's entries in the rankings of the periods that `periods` selects as `period`. */
function entriesIn(periods: SQL): SQL {
  return sql`(${periods}) cross join ${entries} on ${isOfPeriod(entries.ranking, sql`period`)}`;
}

/** The entries of some puzzles, their weeks and their months, from the player's results in those. */
function nearPuzzles(player: SQL, ids: SQL, results: (player: SQL, ids: SQL) => SQL): SQL {
  const touched = written(factsOf(ids));
  const periods = sql`
    select puzzle as period from ${touched}
    union select ${periodOfResult(SPANS.weekly)} from ${touched} union select ${periodOfResult(SPANS.monthly)} from ${touched}`;
  const spans = sql`
    select edition, date(date, '-6 days', 'weekday 1') as first, date(date, 'weekday 0') as last from ${touched}
    union select edition, date(date, 'start of month'), substr(date, 1, 8) || '31' from ${touched}`;
  const near = sql`
    select ${puzzles.id} from (${spans}) span cross join ${puzzles}
    where ${puzzles.edition} = span.edition and ${puzzles.date} between first and last`;
  return inPlaceOf(
    sumOf(sql`${storedContributions(results(written(player), written(near)))} where period in (${periods})`),
    removals(eq(entries.playerId, player), entriesIn(periods)),
  );
}

/** The player's all-time entries in the editions of some puzzles, as the sums of their monthly ones. */
function allTimeFromMonths(player: SQL, ids: SQL): SQL {
  const touched = sql`(select distinct edition from ${factsOf(ids)})`;
  const dateIn = (extreme: SQL, edition: SQL): SQL =>
    sql`(select ${extreme}(${puzzles.date}) from ${puzzles} where ${puzzles.edition} = ${edition})`;
  const months = sql`
    with recursive month (edition, date, last) as (
      select edition, date(${dateIn(sql`min`, sql`touched.edition`)}, 'start of month'), ${dateIn(sql`max`, sql`touched.edition`)}
      from ${touched} touched
      union all select edition, date(date, '+1 month'), last from month where date(date, '+1 month') <= last)
    select ${periodOfResult(SPANS.monthly)} as period, ${periodOfResult(SPANS['all-time'])} as allTime from month`;
  const monthly = sql`(
    select ${entries.playerId} as player, allTime || substr(${entries.ranking}, length(period) + 1) as ranking,
      ${entries.key} as key, ${entries.tieBreak} as tieBreak
    from ${entriesIn(months)} where ${entries.playerId} = ${player})`;
  const periods = sql`select ${periodOfResult(SPANS['all-time'])} as period from ${touched}`;
  return inPlaceOf(sumOf(monthly), removals(eq(entries.playerId, player), entriesIn(periods)));
}

/**
 * Makes the queries, for one batch, that follow any change to a player's results on some puzzles. They read the
 * weeks and months of those puzzles, and not the player's whole history.
 */
export function replaceResultsOn<Args extends Arguments<Args>>(
  changed: (params: Params<Args>) => { player: SQL; puzzles: SQL },
  results: (player: SQL, puzzles: SQL) => SQL,
): Queries<Args> {
  return afterClosings(
    writing<Args>(
      (p) => nearPuzzles(changed(p).player, changed(p).puzzles, results),
      upsertEntries,
      deleteEntries,
    ),
    writing<Args>(
      (p) => allTimeFromMonths(changed(p).player, changed(p).puzzles),
      upsertEntries,
      deleteEntries,
    ),
  );
}

/** Makes the queries, for one batch, that set the entries that `wanted` selects. */
export function putEntries<Args extends Arguments<Args>>(wanted: Source<Args>): Queries<Args> {
  return writing(wanted, upsertEntries);
}

/** As `putEntries`, and they take the player out of every other ranking of the periods that `periods` selects as `period`. */
export function replaceEntries<Args extends Arguments<Args>>(
  source: (params: Params<Args>) => { player: SQL; periods: SQL; wanted: SQL },
): Queries<Args> {
  const changes: Source<Args> = (p) => {
    const { player, periods, wanted } = source(p);
    return inPlaceOf(wanted, removals(eq(entries.playerId, player), entriesIn(periods)));
  };
  return writing(changes, upsertEntries, deleteEntries);
}

/** Makes the queries, for one batch, that remove the entries that meet a condition. */
export function removeEntriesWhere<Args extends Arguments<Args>>(condition: Source<Args>): Queries<Args> {
  return writing<Args>((p) => removals(condition(p)), deleteEntries);
}

/** Makes the queries, for one batch, that move a player's entries to the side that the player now belongs on. */
export function followSide<Args extends Arguments<Args>>(player: Source<Args>): Queries<Args> {
  const moves: Source<Args> = (p) => {
    const right = written(sideOf(peopleOf(entries.ranking), isApart(written(player(p)))));
    const isMisplaced = sql`${entries.playerId} = ${player(p)} and ${entries.ranking} <> ${right}`;
    return sql`${removals(isMisplaced)}
      union all select ${entries.playerId}, ${right}, ${entries.key}, ${entries.tieBreak} from ${entries} where ${isMisplaced}`;
  };
  return writing(moves, upsertEntries, deleteEntries);
}

function dropEntries<Args extends Arguments<Args> & { player: string }>(which: Source<Args>): Queries<Args> {
  return removeEntriesWhere<Args>((p) => sql`${entries.playerId} = ${p.player} and ${which(p)}`);
}

/** Queries, for one batch, that take a player out of every ranking. */
export const removeEntries = afterClosings(dropEntries<{ player: string }>(() => sql`true`));

/** The same, if the player is being merged into another. Only readers enter contests, and they cannot be merged. */
export const removeMergedEntries = dropEntries<{ player: string }>((p) => eq(statusOf(p.player), 'merged'));

/** Queries, for one batch, that take a player out of a league's rankings. */
export const removeLeagueEntries = dropEntries<{ player: string; league: string }>((p) =>
  isOfLeague(entries.ranking, p.league),
);

// Reading a ranking that has been thinned.

import { type SQL, sql } from 'drizzle-orm';
import type { Entry } from '../../../shared/contract/rankings.ts';
import { select } from '../../platform/db/sql.ts';
import { type Params, type Query, statement } from '../../platform/db/statement.ts';
import { isBannedFrom } from '../../players/admission/queries.ts';
import { currentIdOf } from '../../players/identity/merge.ts';
import type { Viewer } from '../../players/identity/names.ts';
import { activeName } from '../../players/identity/names.ts';
import { editionOf, signedUpAt } from '../../players/identity/queries.ts';
import { MAIN } from '../../puzzles/editions/lookup.ts';
import { isMember } from '../leagues/queries.ts';
import { resultOf } from './definitions.ts';
import { type Ranking, rankingId } from './ranking.ts';
import { snapshots } from './tables.ts';
import { isFrozen } from './thinning.ts';

/** A name is null for a player who is banned, deleted, or no longer in the league. */
export type Leader = [id: string, name: string | null, key: number, tieBreak?: number];

export interface SnapshotRow {
  id: string;
  total: number;
  /** A JSON array of `Leader`. */
  leaders: string;
}

/** A ranking of a frozen period that has no snapshot was empty. */
const snapshotsOf = statement((p: Params<{ rankings: string; viewer: Viewer }>) => {
  const field = (at: number): SQL => sql`(asked.value ->> ${at})`;
  const [id, period, league, edition] = [field(0), field(1), field(2), field(3)];
  const player = currentIdOf(sql`(leader.value ->> 0)`);
  const isShown = sql`(${league} = '' or ${isMember(player, league)}) and not ${isBannedFrom(player, edition)}
    and (${editionOf(player)} is null or ${signedUpAt(player)} <= ${snapshots.takenAt})`;
  return select(
    {
      id: sql<string>`${id}`,
      total: sql<number>`coalesce(${snapshots.total}, 0)`,
      leaders: sql<string>`(
        select json_group_array(json_array(
          ${player}, iif(${isShown}, ${activeName(player, p.viewer)}, null), leader.value ->> 1))
        from json_each(${snapshots.leaders}) leader)`,
    },
    sql`from json_each(${p.rankings}) asked left join ${snapshots} on ${snapshots.ranking} = ${id}
      where ${snapshots.ranking} is not null or ${isFrozen(period)}`,
  );
});

/** Gives a row for each of these rankings that is thinned. */
export function selectSnapshots(rankings: Ranking[], viewer: Viewer): Query<SnapshotRow> {
  const asked = rankings.map((ranking) => [
    rankingId(ranking),
    ranking.period,
    ranking.league ?? '',
    ranking.edition ?? MAIN,
  ]);
  return snapshotsOf({ rankings: JSON.stringify(asked), viewer });
}

/** The entries of a ranking's first players, leaving out those with no name. */
export function rankLeaders(ranking: Ranking, leaders: Leader[]): Entry[] {
  const shown = leaders.flatMap(([id, name, key, tieBreak]) =>
    name === null ? [] : { id, name, key, tieBreak },
  );
  return shown.map(({ key, tieBreak, ...player }, at) => ({
    rank: 1 + (ranking.hasNoTies ? at : shown.findIndex((other) => other.key === key)),
    player,
    ...resultOf(ranking, key, tieBreak),
  }));
}

/** Players who have merged since the snapshot was taken keep the better of their places. */
function leadersOf(row: SnapshotRow): Leader[] {
  const leaders: Leader[] = JSON.parse(row.leaders);
  const ids = leaders.map(([id]) => id);
  return leaders.map(([id, name, key], at) => [id, ids.indexOf(id) === at ? name : null, key]);
}

/** Whoever is left out of the entries is taken off the total too. */
export function openSnapshot(ranking: Ranking, row: SnapshotRow): { entries: Entry[]; total: number } {
  const leaders = leadersOf(row);
  const entries = rankLeaders(ranking, leaders);
  return { entries, total: row.total - (leaders.length - entries.length) };
}

/** How many of a snapshot's entries come up to a player's, who may have been left out since. All, if they were never in it. */
export function positionAfter(row: SnapshotRow, player: string): number {
  const leaders = leadersOf(row);
  const end = leaders.findIndex(([id]) => id === player) + 1 || leaders.length;
  return leaders.slice(0, end).filter(([, name]) => name !== null).length;
}

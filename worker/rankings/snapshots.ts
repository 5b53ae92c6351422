// Reading a ranking that has been thinned.
import { type SQL, sql } from 'drizzle-orm';
import type { Entry } from '../../shared/contract/rankings.ts';
import { isBannedFrom } from '../admission/index.ts';
import { type Params, type Query, statement } from '../db/statement.ts';
import { MAIN } from '../editions/index.ts';
import { isMember } from '../leagues/index.ts';
import { activeName, currentIdOf, signedUpAt, type Viewer } from '../players/index.ts';
import { resultOf } from './definitions.ts';
import { type Ranking, rankingId } from './ranking.ts';
import { snapshots } from './tables.ts';
import { isFrozen } from './thinning.ts';

/** A name is null for a player who is banned, deleted, or no longer in the league. */
export type Leader = [id: string, name: string | null, key: number, since?: number];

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
  const isShown = sql`(${league} = '' or ${isMember(player, league)}) 
    and (${edition} = ${MAIN} or (${signedUpAt(player)} <= taken_at and not ${isBannedFrom(player, edition)}))`;
  return sql<SnapshotRow>`
    select ${id} as id, coalesce(total, 0) as total, (
      select json_group_array(json_array(
        ${player}, iif(${isShown}, ${activeName(player, p.viewer)}, null), leader.value ->> 1))
      from json_each(leaders) leader) as leaders
    from json_each(${p.rankings}) asked left join ${snapshots} on ranking = ${id}
    where ranking is not null or ${isFrozen(period)}`;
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
  const shown = leaders.flatMap(([id, name, key, since]) => (name === null ? [] : { id, name, key, since }));
  return shown.map(({ key, since, ...player }, at) => ({
    rank: 1 + (ranking.hasNoTies ? at : shown.findIndex((other) => other.key === key)),
    player,
    ...resultOf(ranking, key, since),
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

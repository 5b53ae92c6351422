import { type SQL, sql } from 'drizzle-orm';
import { type Params, type Query, statement, type Value } from '../db/statement.ts';
import { counts, entries, SHIFT } from './tables.ts';

type ForPlayer<Args> = { [Name in keyof Args]: Value } & { player: string };

/**
 * Defines common table expressions, the last of which is `wanted (ranking, key, since)`: entries that the
 * player should have. It must go by stored rows alone, so that a repeat or a race changes nothing twice.
 */
type Wanted<Args> = (params: Params<Args>) => SQL;

/** +1 at each level's new bucket and −1 at its old one. It reads the entries, so it runs before they change. */
function moveCounts(wanted: SQL, player: SQL): SQL {
  return sql`
    with ${wanted},
    steps (level, shift, sign) as (values (0, ${SHIFT}, 1), (0, ${SHIFT}, -1), (1, 0, 1), (1, 0, -1))
    insert into ${counts} (ranking, level, bucket, n)
    select wanted.ranking, level, iif(sign > 0, wanted.key, had.key) >> shift as bucket, sum(sign)
    from wanted left join ${entries} had on had.player_id = ${player} and had.ranking = wanted.ranking
    cross join steps
    where wanted.key is not had.key and bucket is not null
    group by 1, 2, 3 having sum(sign) <> 0
    on conflict do update set n = n + excluded.n`;
}

function upsertEntries(wanted: SQL, player: SQL): SQL {
  return sql`
    with ${wanted}
    insert into ${entries} (player_id, ranking, key, since)
    select ${player}, ranking, key, since from wanted where true
    on conflict do update set key = excluded.key, since = excluded.since
    where key <> excluded.key or since <> excluded.since`;
}

/** Queries, for one batch, that give a player the wanted entries and leave their others alone. */
export function putEntries<Args extends ForPlayer<Args>>(wanted: Wanted<Args>): (args: Args) => Query[] {
  const steps = [moveCounts, upsertEntries].map((step) =>
    statement((p: Params<Args>) => step(wanted(p), p.player)),
  );
  return (args) => steps.map((step) => step(args));
}

function dropEntries<Args extends ForPlayer<Args>>(which: (p: Params<Args>) => SQL): (args: Args) => Query[] {
  const rows = (p: Params<Args>): SQL => sql`${entries} where player_id = ${p.player} and ${which(p)}`;
  const uncount = statement((p: Params<Args>) =>
    moveCounts(sql`wanted (ranking, key) as (select ranking, null from ${rows(p)})`, p.player),
  );
  const remove = statement((p: Params<Args>) => sql`delete from ${rows(p)}`);
  return (args) => [uncount(args), remove(args)];
}

/** Queries, for one batch, that leave a player with the wanted entries and no others. */
export function replaceEntries<Args extends ForPlayer<Args>>(wanted: Wanted<Args>): (args: Args) => Query[] {
  const drop = dropEntries<Args>((p) => sql`ranking not in (with ${wanted(p)} select ranking from wanted)`);
  const put = putEntries(wanted);
  return (args) => [...drop(args), ...put(args)];
}

/** Queries, for one batch, that take a player out of every ranking. */
export const removeEntries = dropEntries<{ player: string }>(() => sql`true`);

export const clearEmptyCounts = statement(
  (p: Params<{ period: string }>) => sql`
    delete from ${counts} where ranking >= ${p.period} || ':' and ranking < ${p.period} || ';' and n = 0`,
);

// What the Worker stores beside a score or an entry, for tests that insert those by SQL.
import { SHIFT } from '../../worker/leaderboard/rankings/tables.ts';

/** Gives every score its row of starts, and every start its player's first day. `run` runs one statement. */
export async function completePlays(run) {
  await run('insert or ignore into starts select puzzle_id, player_id, 0 from scores');
  await run(`insert into first_days (player_id, edition, date)
    select player_id, edition, min(date) from starts join puzzles on id = puzzle_id group by 1, 2
    on conflict do update set date = min(date, excluded.date)`);
}

const TALLIES = `
  select ranking, key, count(*) as n from entries group by 1, 2
  union all select ranking || '#' || key, (since - (1 << 50)) >> 29, count(*) from entries where since >= 1 << 50 group by 1, 2`;

/** Replaces the blocks with a count of the entries, in the rankings that meet a condition. */
export async function countEntries(run, condition = 'true') {
  await run(`delete from blocks where ${condition}`);
  await run(`insert into blocks
    select ranking, key >> ${SHIFT}, sum(n), json_group_object(cast(key & ${(1 << SHIFT) - 1} as text), n) from (${TALLIES}) where ${condition} group by 1, 2`);
}

/** What the blocks say and what the entries do, which must be equal. A thinned puzzle's leftovers mean nothing. */
export async function bothCounts(rows) {
  const isLive = `substr(ranking, 1, instr(ranking, ':') - 1) not in (
    select id from puzzles where date < (select ranked_from from thinning))`;
  const read = (source) => rows(`select * from (${source}) where ${isLive} order by 1, 2`);
  return {
    stored: [
      await read(
        `select ranking, (block << ${SHIFT}) + key as key, value as n from blocks, json_each(counts)`,
      ),
      await read('select ranking, block, total from blocks where total <> 0'),
    ],
    counted: [
      await read(TALLIES),
      await read(`select ranking, key >> ${SHIFT} as block, sum(n) as total from (${TALLIES}) group by 1, 2`),
    ],
  };
}

/** The id by which the console knows a row of `scores`. */
export const SCORE_ID = `puzzle_id || '_' || created_at || '_' || move_count as id`;

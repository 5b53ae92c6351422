// Fills rankings with many players, in SQL. The results are spread by a hash, so every run has the same ones.
import { completePlays, countEntries } from './derived-rows.ts';

const unit = (salt) => `(((i * ${salt}) % 1000003) / 1000003.0)`;
/** From 0 to 1, bunched low with a long tail. */
const skewed = `((${unit(7919)} + ${unit(104729)}) * (${unit(611953)} + ${unit(350377)}) / 4)`;

export const KEYS = {
  /** 40 to about 700 moves, all of one parity, with the median near 170. */
  moves: `40 + 2 * cast(330 * ${skewed} as integer)`,
  /** 15 s to 20 minutes, and one in fifty who come back hours later. */
  time: `iif(i % 50 = 0, 12000 + cast(850000 * ${unit(7919)} as integer), 150 + cast(12000 * ${skewed} as integer))`,
  /** Times within three seconds. */
  bunched: `600 + (i * 7919) % 30`,
  /** All but one in a thousand have the same moves. */
  tied: `iif(i % 1000 = 0, 40 + 2 * (i % 77), 70)`,
  week: `-20 - cast(2080 * ${skewed} as integer)`,
  /** Up to three years of full points. */
  allTime: `-20 - cast(330000 * ${skewed} * ${skewed} as integer)`,
};

export const crowdId = (i) => (i * 4093).toString(16).padStart(8, '0').padEnd(16, '0');

const numbers = (size) =>
  `with recursive n (i) as (select 1 union all select i + 1 from n where i < ${size})`;
const ID = `printf('%08x00000000', i * 4093)`;

/** `rankings` maps a ranking's stored id to one of KEYS. `run` runs one statement. */
export async function fillCrowd(run, size, rankings, puzzle) {
  await run(`${numbers(size)} insert into players (id, name, name_key, created_at)
    select ${ID}, 'Player ' || i, printf('player %08d', i), i from n`);
  await run(`${numbers(size)}
    insert into scores (player_id, puzzle_id, moves_hash, id, move_count, points, created_at, moves)
    select ${ID}, '${puzzle}', ${ID}, i, ${KEYS.moves}, 50, i, 'U' from n`);
  for (const [ranking, key] of Object.entries(rankings)) {
    await run(`${numbers(size)} insert into entries select ${ID}, '${ranking}', ${key}, i from n`);
  }
  await completePlays(run);
  await countEntries(run);
}

// The hourly job gives back the rankings of days that release 1.1 thinned, while the server is killed again and again.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../cli/local/server.ts';
import { bundleWorker } from '../../scripts/build/worker.ts';
import { createClient } from '../../shared/client/index.ts';
import { table } from '../bench/report.ts';
import { bothCounts } from '../support/derived-rows.ts';
import { freePort } from '../support/free-port.ts';
import { dice, KILLS_OVER_DAYS as KILLS } from './run.ts';
import { startServer } from './server-process.ts';

const DAY = 86_400_000;
const DATES = ['2100-02-27', '2100-02-28', '2100-03-01'];
const LATER = Date.parse('2100-06-01T12:00:00Z');
/** Two days' allowances restore fewer players than this, so there is work left for each kill. */
const PLAYERS_FOR_A_KILL = 400;
const PLAYERS = PLAYERS_FOR_A_KILL * (KILLS + 1);
const VARS = { DAY_TIME_ZONE: 'UTC', THINNING_WRITES_A_DAY: '3000' };

/** Runs `work` on a server that is never killed. */
async function calmly(dataDir, work) {
  const script = await bundleWorker('tests/stress/stepped-worker.ts');
  const { url, db, stop } = await serve({ script, dataDir, vars: VARS });
  const rows = async (sql) => (await db.prepare(sql).all()).results;
  return work(url, rows).finally(stop);
}

async function ask(url) {
  const reply = await fetch(url);
  expect(reply.status, await reply.text()).toBe(200);
}

/** What the migrations leave of those days: one row for each play, and none of the rankings. */
async function storeThinnedDays(api, rows) {
  for (const date of DATES) {
    await ask(`${api}/clock?now=${Date.parse(date) + DAY / 2}`);
    await createClient({ api }).getDailyPuzzle({ edition: 'mini' });
  }
  await rows(`with recursive n (at) as (select 1 union all select at + 1 from n where at < ${PLAYERS})
    insert into players (id, name, name_key, created_at) select 'p' || at, 'Player', 'player', at from n`);
  await rows(
    `insert into first_days (player_id, edition, date) select id, 'mini', '${DATES[0]}' from players`,
  );
  await rows(
    `insert into history_puzzles (puzzle_id) select id from puzzles where edition = 'mini' and date >= '${DATES[0]}'`,
  );
  await rows(`insert into history
    select id, number, 20 + 2 * (created_at * number % 37), 100 - created_at * number % 37, nullif(created_at % 90 * 1000, 0), created_at
    from players, history_puzzles`);
  await rows(`insert or replace into thinning (id, next_date, ranked_from, written, billing_day)
    values (1, '2100-03-02', '2100-03-02', 0, 0)`);
}

/** Lets days pass until nothing is left to restore. Gives what is then stored. */
async function finishRestoring(api, rows) {
  for (let day = 2 * KILLS; (await rows('select 1 from history limit 1')).length > 0; day++) {
    expect(day, 'days spent').toBeLessThan(10 * (KILLS + 1));
    await ask(`${api}/clock?now=${LATER + day * DAY}`);
    await ask(`${api}/upkeep`);
  }
  for (const period of ['daily', 'weekly', 'monthly'])
    expect((await createClient({ api }).getRanking(period, { edition: 'mini', date: DATES[0] })).total).toBe(
      PLAYERS,
    );
  const { stored, counted } = await bothCounts(rows);
  expect(stored).toEqual(counted);
  return {
    scores: await rows('select * from packed_scores order by 1, 2, 3'),
    entries: await rows('select * from entries order by 1, 2'),
  };
}

/** Each life of the server does one day's job, and ends at a seeded moment of the next day's. Gives how many jobs were cut short. */
async function killInJobs(dataDir) {
  const roll = dice('restoring kills');
  const env = { ...VARS, PORT: await freePort(), DATA_DIR: dataDir };
  const api = `http://localhost:${env.PORT}`;
  let cutShort = 0;
  for (let life = 0; life < KILLS; life++) {
    const server = startServer(env, 'tests/stress/stepped-start.ts');
    onTestFinished(server.kill);
    await server.ready;
    await ask(`${api}/clock?now=${LATER + 2 * life * DAY}`);
    const began = performance.now();
    await ask(`${api}/upkeep`);
    const jobMs = performance.now() - began;
    await ask(`${api}/clock?now=${LATER + (2 * life + 1) * DAY}`);
    const job = ask(`${api}/upkeep`).catch((error) => {
      if (!(error instanceof TypeError)) throw error;
      cutShort++;
    });
    // The first job also warmed the server up, so the second is quicker.
    await sleep((jobMs * roll.between(0, 50)) / 100);
    await server.kill();
    await job;
  }
  return cutShort;
}

test(`restoring ${PLAYERS} players through ${KILLS} kills stores what it does undisturbed`, {
  timeout: 180_000 + KILLS * 60_000,
}, async () => {
  const folder = mkdtempSync(join(tmpdir(), 'slideboard-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const [calm, killed] = [join(folder, 'calm'), join(folder, 'killed')];
  await calmly(calm, storeThinnedDays);
  cpSync(calm, killed, { recursive: true });

  const expected = await calmly(calm, finishRestoring);
  expect(expected.scores).toHaveLength(PLAYERS * DATES.length);
  const cutShort = await killInJobs(killed);
  const left = await calmly(killed, async (api, rows) => {
    const [{ results }] = await rows('select count(*) as results from history');
    expect(await finishRestoring(api, rows)).toEqual(expected);
    return results;
  });
  expect(Math.min(cutShort, left)).toBeGreaterThan(0);
  table(
    'Restoring',
    ['kills', 'jobs cut short', 'results', 'left after the last kill'],
    [[KILLS, cutShort, expected.scores.length, left]],
  );
});

// A simulated audience, stored with SQL: months of play would take too long through the API.

import { addDays } from '../../shared/daily/dates.ts';
import { seeded } from '../../shared/engine/random.ts';
import { DAY, HOUR, isoWeek } from '../../worker/platform/calendar.ts';
import { completePlays } from './derived-rows.ts';

const EDITION = {
  time_zone: 'UTC',
  width: 3,
  height: 3,
  difficulty: 'normal',
  players: 'anyone',
  wording: '{}',
  suspended: 0,
  secret: '',
  salt: '',
};

/** `calendars` gives each edition's hours behind UTC, with '' for the main puzzles. */
export function simulateAudience({ seed, from, days, calendars, people = 150 }) {
  const draw = seeded(seed);
  const chance = (percent) => draw(100) < percent;
  const players = Array.from({ length: people }, (_, at) => ({
    id: `player${at}`,
    status: at % 40 === 39 ? 'banned' : 'active',
    keenness: 10 + draw(70),
    // Each comes to each edition on a day of its own, and stays for a while.
    visits: Object.fromEntries(
      Object.keys(calendars).map((edition) => [edition, { from: draw(days), for: 1 + draw(45) }]),
    ),
  }));
  const bans = Object.keys(calendars)
    .filter(Boolean)
    .map((edition, at) => ({ player_id: `player${at}`, edition }));
  const [puzzles, starts, scores, finishes] = [[], [], [], []];

  function play(player, puzzle) {
    const ids = { player_id: player.id, puzzle_id: puzzle.id };
    const at = puzzle.ends_at - HOUR - draw(20 * HOUR);
    const isStarted = chance(90);
    if (isStarted) starts.push({ ...ids, started_at: at });
    const solves = [0, 0, 1, 1, 1, 2][draw(6)];
    const moves = puzzle.par + 10 + draw(60);
    for (let solve = 0; solve < solves; solve++) {
      scores.push({
        ...{
          ...ids,
          id: `score${scores.length}`,
          moves_hash: `hash${scores.length}`,
          moves: 'U',
          points: 50,
        },
        move_count: moves - 5 * solve,
        hidden: Number(chance(5)),
        created_at: at + 1 + solve,
        time_ms: isStarted && solve === 0 ? 100 * (10 * puzzle.par + draw(1500)) : null,
      });
    }
    if (chance(25))
      finishes.push({ ...ids, move_count: 99, created_at: chance(75) ? at + 5 : puzzle.closes_at });
  }

  for (let day = 0; day < days; day++) {
    const date = addDays(from, day);
    for (const [edition, hoursBehind] of Object.entries(calendars)) {
      // On some days nobody asks for a puzzle.
      if (day > 0 && day < days - 1 && chance(5)) continue;
      const ends = Date.parse(date) + DAY + hoursBehind * HOUR;
      const levels = edition ? { normal: 30 } : { easy: 30, normal: 60, hard: 100 };
      const drawn = Object.entries(levels).map(([difficulty, par], at) => ({
        id: `puzzle${puzzles.length + at}`,
        edition,
        date,
        week: isoWeek(date),
        difficulty,
        par,
        seed: 'seed',
        solution: 'R',
        width: 2,
        height: 2,
        tiles: '[1,2,0,3]',
        searched: 1,
        ends_at: ends,
        closes_at: ends + HOUR,
      }));
      puzzles.push(...drawn);
      for (const player of players) {
        const age = day - player.visits[edition].from;
        if (age < 0 || age >= player.visits[edition].for || (age > 0 && !chance(player.keenness))) continue;
        for (const puzzle of drawn) if (edition || chance(55)) play(player, puzzle);
      }
    }
  }
  const stored = players.map(({ id, status }) => ({ id, status, name: id, name_key: id, created_at: 0 }));
  const editions = Object.keys(calendars).map((id) => ({ id, title: id, ...EDITION }));
  return { editions, players: stored, edition_bans: bans, puzzles, starts, scores, finishes };
}

/** `rows(sql, ...values)` runs a statement. */
export async function storeAudience(rows, audience) {
  for (const [table, list] of Object.entries(audience)) {
    if (list.length === 0) continue;
    const columns = Object.keys(list[0]);
    await rows(
      `insert ${table === 'editions' ? 'or ignore' : ''} into ${table} (${columns}) select ${columns.map((name) => `value ->> '${name}'`)} from json_each(?)`,
      JSON.stringify(list),
    );
  }
  await completePlays(rows);
}

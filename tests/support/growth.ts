// The rows that some requests read in a usual case and in a larger one. A test and a benchmark both run these.
import { sign } from 'hono/jwt';
import { toLetters } from '../../shared/engine/move.ts';
import { solve } from '../../shared/solver/index.ts';
import { completePlays, countEntries } from './derived-rows.ts';

const series = (last) =>
  `with recursive series (n) as (select 1 union all select n + 1 from series where n < ${last})`;

/**
 * `send(method, path, token, body)` gives `{body, rowsRead}`, and `rows` runs a statement. `today` is the server's
 * date. Gives `[request, usual, larger, the most that their ratio may be]` for each request.
 */
export async function measureGrowth({ send, rows, today, operator }) {
  const read = async (...request) => (await send(...request)).rowsRead;
  const signUp = async () => (await send('POST', '/players', undefined, {})).body;
  const puzzle = `${today}-normal`;
  await send('GET', '/puzzles/daily');
  const [{ solution }] = await rows(`select solution from puzzles where id = '${puzzle}'`);
  async function play(player) {
    await send('POST', `/puzzles/${puzzle}/start`, player.token, {});
    await send('POST', `/puzzles/${puzzle}/scores`, player.token, { moves: solution });
    return player;
  }
  const copyPuzzles = (days, id, edition, which) =>
    rows(`${series(days)}, past (day) as (select date('${today}', -n || ' days') from series)
      insert into puzzles (id, edition, date, week, difficulty, seed, solution, width, height, tiles, par, ends_at, closes_at, searched)
      select ${id}, '${edition}', day, strftime('%G-W%V', day), difficulty, seed, solution, 4, 4, tiles, par, 0, 0, true
      from past cross join puzzles where ${which}`);
  await copyPuzzles(1095, `day || '-' || difficulty`, '', `date = '${today}' and edition = ''`);

  /** Has solved all three puzzles on each of so many days, and today's. */
  async function regular(days) {
    const player = await signUp();
    await rows(`update players set created_at = created_at - ${days} * 86400000 where id = '${player.id}'`);
    await rows(`insert into scores (player_id, puzzle_id, moves_hash, id, move_count, points, time_ms, created_at, moves)
      select '${player.id}', id, 'hash', 'id', length(solution), 100, 60000, 0, solution from puzzles
      where edition = '' and date > date('${today}', '-${days} days') and date < '${today}'`);
    await completePlays(rows);
    // Lifting a ban builds the entries.
    for (const banned of [true, false])
      await send('PATCH', `/admin/api/players/${player.id}`, operator, { banned });
    return play(player);
  }

  const found = {};
  const note = (request, figure, most = 1.5) => {
    found[request] = [request, ...(found[request]?.slice(1, 2) ?? []), figure, most];
  };

  for (const days of [30, 300]) {
    const { token } = await regular(days);
    note('/today, with a streak of 30 and of 300 days', await read('GET', '/today', token));
    const guest = await play(await signUp());
    note(
      'folding a new guest into a player of 30 and of 300 days',
      await read('POST', '/players/me/merge', token, { token: guest.token }),
    );
  }
  for (const days of [60, 1095]) {
    const { id } = await regular(days);
    const { scores } = (await send('GET', `/admin/api/players/${id}/scores?limit=90`, operator)).body;
    note(
      'hiding a score of a player of 60 days and of 3 years',
      await read('PATCH', `/admin/api/players/${id}/scores/${scores.at(-1).id}`, operator, { hidden: true }),
    );
  }

  let editions = 0;
  for (const wanted of [1, 30]) {
    for (; editions < wanted; editions++) {
      const id = `paper-${editions}`;
      await send('POST', '/admin/api/editions', operator, { id, title: 'Paper' });
      await copyPuzzles(300, `'${id}-' || day`, id, `id = '${puzzle}'`);
    }
    const [first, second, heir] = [await play(await signUp()), await play(await signUp()), await signUp()];
    await rows(
      `update players set created_at = created_at - 300 * 86400000 where id in ('${first.id}', '${second.id}')`,
    );
    note(
      'export of a player with one solve, with 1 and with 30 editions',
      await read('GET', '/players/me/export', first.token),
    );
    note('their erasure', await read('DELETE', '/players/me', first.token));
    note('merging them away', await read('POST', '/players/me/merge', heir.token, { token: second.token }));
  }

  for (const entrants of [500, 5000]) {
    const id = `contest-${entrants}`;
    const { editorKey, signingSecret } = (
      await send('POST', '/admin/api/editions', operator, { id, title: 'Contest' })
    ).body;
    await send('PATCH', `/editions/${id}`, editorKey, {
      width: 3,
      height: 3,
      players: 'vouched',
      contest: true,
    });
    const token = await sign({ iss: id, sub: 'last', exp: Date.parse(today) / 1000 + 86_400 }, signingSecret);
    const contest = `${id}-${today}`;
    await send('GET', `/today?edition=${id}`);
    const { tiles } = (await send('POST', `/puzzles/${contest}/start`, token, {})).body;
    const moves = toLetters(solve({ width: 3, height: 3, tiles }).value.moves);
    await rows(`update starts set started_at = started_at - 200000 where puzzle_id = '${contest}'`);
    // Nine in ten have the fewest moves, in 20 s to 4 minutes.
    await rows(`${series(entrants)} insert into players (id, name, name_key, created_at, edition)
      select '${entrants}-' || n, n, n, 0, '${id}' from series`);
    await rows(`${series(entrants)} insert into entries
      select '${entrants}-' || n, '${contest}:moves:', ${moves.length} + iif(n % 10, 0, 2 + n / 10 % 20 * 2),
        (1 << 50) + ((200 + n * 7919 % 2200) << 29) + n from series`);
    await countEntries(rows);
    note(
      'a solve in a contest of 500 and of 5,000 entrants, mostly tied',
      await read('POST', `/puzzles/${contest}/scores`, token, { moves }),
    );
    note('/today in that contest', await read('GET', `/today?edition=${id}`, token));
    let standings = 0;
    for (let cursor = ''; cursor !== null; ) {
      const { body, rowsRead } = await send(
        'GET',
        `/editions/${id}/days/${today}/standings?limit=100${cursor && `&cursor=${cursor}`}`,
        editorKey,
      );
      [standings, cursor] = [standings + rowsRead, body.next];
    }
    note("that contest's full standings", standings, 12);
  }
  return Object.values(found);
}

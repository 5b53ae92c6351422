// What each release stored must open whole, and play must go on from it.
import { beforeEach, describe, expect, test } from 'vitest';
import { standingsOn } from '../browser/race-room.ts';
import { button, click, eventually, moveCount, press, see, tilesOn } from '../browser/stage.ts';
import { shortestOf } from '../browser/team-table.ts';
import { arrows, inTerminal, user } from '../cli/command.ts';
import { ADMIN_TOKEN } from '../support/live-server.ts';
import { releases } from './fixtures.ts';
import {
  aged,
  ask,
  contestTag,
  LATER,
  PRACTICE,
  useOpenStage,
  writeStorage,
  writeTerminal,
} from './sample.ts';

const stage = useOpenStage(LATER);

describe.each(releases())('after an upgrade from $version', ({ version, text, json }) => {
  const { recordedAt, players, league, games } = json('story');
  const [ben, cy, di] = players;
  const isBefore2 = version.startsWith('1.');
  const scoresOf = (name) =>
    stage.server.rows(
      'select substr(puzzle_id, 12) as level, move_count from scores join players p on p.id = player_id where name = ? order by 1',
      name,
    );

  async function oldDevice(body?, sample = 'browser') {
    const page = await stage.visit('');
    await writeStorage(page, stage.server, aged(json(sample), recordedAt));
    await page.goto(stage.hostPage(body));
    return page;
  }

  beforeEach(() => stage.server.upgradeFrom(text('database.sql')));

  test('the database gives every answer that it gave', async () => {
    // Before 2.0, readers' names were public, and a notice had a field for what its kind now says.
    if (isBefore2) await stage.server.rows(`update editions set names = 'public'`);
    const replies = JSON.parse(text('replies.json'), (key, value) => {
      if (isBefore2 && (key === 'cause' || key === 'thinned')) return undefined;
      if (!isBefore2 || !value?.starts) return value;
      // An export had its scores in another order, a thinned day's in a list of their own, and that day's rankings not at all.
      const { history = [], rankings, scores, ...rest } = value;
      const restored = history.map(({ since, ...result }) => ({ ...result, createdAt: since }));
      const place = ({ puzzleId, createdAt }) => puzzleId + createdAt;
      return {
        ...rest,
        scores: [...restored, ...scores].sort((a, b) => (place(a) < place(b) ? -1 : 1)),
        rankings: history.length > 0 ? expect.arrayContaining(rankings) : rankings,
      };
    });
    for (const { path, token, ...reply } of replies)
      expect.soft(await ask(stage.server, { path, token }), path).toMatchObject(reply);
  });

  test('recovery codes, rankings, invitation links and a running game go on from there', async () => {
    const { server } = stage;
    const client = server.client();
    expect((await client.signIn(ben.recoveryCode)).id).toBe(ben.id);
    const score = await client.submitScore(`${server.today()}-normal`, {
      moves: await server.solution('normal', 2),
      league,
    });
    expect(score).toMatchObject({ rank: 2, total: 3, league: { rank: 1, total: 2 } });

    expect((await server.client(di.token).joinGame(games.setup, games.code)).me).toMatchObject({
      role: 'player',
      slot: 3,
    });
    const mover = server.client(cy.token);
    const moves = shortestOf((await mover.getGame(games.running)).teams[1].tiles).slice(0, 2);
    expect((await mover.playTurn(games.running, { number: 2, moves })).turn).toMatchObject({
      number: 3,
      slot: 1,
    });
  });

  test('a browser keeps its player, its games, its result and its unsent solve', async () => {
    const { name } = Object.entries(json('browser')).find(([key]) => key.endsWith(':player'))[1];
    const page = await oldDevice();
    await see(page, 'Rank 1 of 1');
    await click(page, /^Normal/);
    await see(page, 'Rank 1 of 2');
    await click(page, 'Hard');
    await eventually(() => moveCount(page)).toBe(9);
    await click(page, 'Undo');
    await press(page, (await stage.server.solution('hard')).slice(8));
    await eventually(() => scoresOf(name)).toEqual([
      { level: 'easy', move_count: 30 },
      { level: 'hard', move_count: 92 },
      { level: 'normal', move_count: 60 },
    ]);

    await page.goto(stage.hostPage(PRACTICE));
    await button(page, 'Give up').waitFor();
    expect(await tilesOn(page)).toEqual([1, 2, 3, 4, 5, 6, 7, 0, 8]);
    await click(page, '8');
    await see(page, 'A new personal best');
  }, 120_000);

  test('a browser keeps its unsent turn', async () => {
    const page = await oldDevice(
      `<slideboard-teams game="${games.running}"></slideboard-teams>`,
      'browser-teams',
    );
    await see(page, '1 of 2 moves made');
    expect(await page.getByLabel('Comment on this turn').inputValue()).toBe('Half a thought');
  });

  test('a room in mid-round takes its racer back, with their moves', async () => {
    const { server } = stage;
    const { code, storage } = aged(json('room'), recordedAt);
    await fetch(`${server.url}/room-storage/${code}`, { method: 'PUT', body: JSON.stringify(storage) });
    await server.restart();
    const page = await oldDevice('<slideboard-race></slideboard-race>');
    await page.locator('.board.live').focus();
    expect(await moveCount(page)).toBe(3);
    const rest = shortestOf(await tilesOn(page));
    await press(page, rest);
    await eventually(() =>
      stage.server.rows(
        `select length(moves) as moves from race_results where status = 'finished' and player_id <> ?`,
        ben.id,
      ),
    ).toEqual([{ moves: 3 + rest.length }]);
    expect((await standingsOn(page))[1].join()).toContain(ben.name);
  });

  test('the terminal sends its unsent solve and resumes its game', async () => {
    const { server } = stage;
    writeTerminal(user.folder, server, aged(json('terminal'), recordedAt));
    const terminal = inTerminal(['daily', '--api', server.url, '--difficulty', 'hard']);
    await terminal.shows('5 moves');
    terminal.type(arrows((await server.solution('hard')).slice(5)));
    expect((await terminal.ended).code).toBe(0);
    expect(await scoresOf('Terry')).toEqual([
      { level: 'easy', move_count: 30 },
      { level: 'hard', move_count: 90 },
    ]);
  });

  if (version === '1.0.0') return;

  test.runIf(version === '1.1.0').each(['on the first read', 'in the hourly job'])(
    'a thinned day gets its rankings back %s',
    async (when) => {
      const { server } = stage;
      if (when === 'in the hourly job') {
        await (await server.runtime().getWorker()).scheduled();
        expect(await server.rows('select * from history')).toEqual([]);
      }
      for (const period of ['daily', 'weekly', 'monthly'])
        expect(await server.client().getRanking(period, { date: '2100-02-01' })).toMatchObject({
          total: 1,
          entries: [{ rank: 1, player: { name: 'Veteran' } }],
        });
    },
  );

  test("an old edition keeps its readers' names to its readers", async () => {
    const winnerFor = async (token?) =>
      (await ask(stage.server, { path: '/api/v1/puzzles/courier-2100-03-04/draw', token })).body.winner.name;
    expect(await winnerFor(json('editions').readers.Cy)).toBe('Ada');
    expect(await winnerFor()).toMatch(/^\w+ \w+ \d\d$/);
  });

  test("a contest's games go on in a browser and in a terminal, with the same host tokens", async () => {
    const { server } = stage;
    const { readers, moves, storage, terminal: file } = aged(json('editions'), recordedAt);
    const page = await stage.visit('');
    await writeStorage(page, server, storage);
    await page.goto(stage.hostPage(contestTag(readers.Ada)));
    await page.locator('.board.live').focus();
    if (!isBefore2) expect(await page.getByText('You won').count(), 'a notice that was closed').toBe(0);
    await press(page, moves.slice(3));
    await see(page, 'Rank 1 of 1');

    writeTerminal(user.folder, server, file.saved, file.ending);
    const terminal = inTerminal(['daily', '--api', server.url], {
      env: { SLIDEBOARD_HOST_TOKEN: readers.Cy },
    });
    await terminal.shows('2 moves');
    terminal.type(arrows(moves.slice(2)));
    expect((await terminal.ended).stdout).toMatch(/Rank \d of 2/);
  });

  if (isBefore2) return;

  test('a picture is served with its bytes and its type', async () => {
    const store = await stage.server.runtime().getKVNamespace('PICTURES');
    for (const { name, metadata, base64 } of json('pictures')) {
      await store.put(name, new Uint8Array(Buffer.from(base64, 'base64')), { metadata });
      const served = await fetch(`${stage.server.url}/pictures/${name}`);
      expect(served.headers.get('Content-Type')).toBe('image/webp');
      expect(Buffer.from(await served.arrayBuffer()).toString('base64')).toBe(base64);
    }
  });

  test('the watch knows when the hourly job last finished', async () => {
    const { server } = stage;
    const storage = aged(json('watch'), recordedAt);
    await fetch(`${server.url}/watch-storage`, { method: 'PUT', body: JSON.stringify(storage) });
    const { body } = await ask(server, { path: '/admin/api/usage', token: ADMIN_TOKEN });
    expect(body.upkeepFinishedAt).toBe(new Date(storage.finishedAt).toISOString());
  });

  test('a browser keeps its language, its duel and the late challenge that it began', async () => {
    const { server } = stage;
    const { storage, challenge, late } = aged(json('browser-challenges'), recordedAt);
    const page = await stage.tab();
    await page.goto(`${server.url}/privacy`);
    await writeStorage(page, server, storage);
    await page.goto(`${server.url}/play?slideboard=${late}`);
    expect(await page.locator('#language').inputValue()).toBe('de');
    await page.goto(`${server.url}/play?lang=en&slideboard=${late}`);
    await eventually(() => moveCount(page)).toBe(7);
    await page.goto(`${server.url}/play?lang=en&slideboard=${challenge}`);
    await see(page, /You beat .Mum/);
  });
});

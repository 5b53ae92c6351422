// The part of a release's recording that 1.0.0 had no use for: editions, contests, signing in and thinning.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { click, press, see, start, tilesOn } from '../browser/stage.ts';
import { shortestOf } from '../browser/team-table.ts';
import { arrows, inTerminal, user } from '../cli/command.ts';
import { newAuthenticator } from '../support/authenticator.ts';
import { webpText } from '../support/pictures.ts';
import { publisher } from '../support/publisher.ts';
import { solutionOf } from '../support/race-client.ts';
import { contestTag, LONG_AGO, LONGEST_AGO, readStorage, YESTERDAY } from './sample.ts';

const TWO_DAYS = 2 * 86_400;

async function send({ url }, method, path, token?, body?) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  const reply = await fetch(`${url}/api/v1${path}`, { method, headers, body: text });
  expect(reply.ok, path).toBe(true);
  return JSON.parse((await reply.text()) || 'null');
}

/** Solves that are old enough to be packed, the older without its moves, and yesterday's contest with two entrants. */
export async function beginEditions(server) {
  await server.travel(LONGEST_AGO);
  const veteran = await server.solver('Veteran');
  await server.travel(LONG_AGO);
  await veteran.client.startPuzzle((await veteran.client.getDailyPuzzle()).id);
  for (const extra of [6, 0])
    await veteran.client.submitScore(`${server.today()}-normal`, {
      moves: await server.solution('normal', extra),
    });
  await server.travel(YESTERDAY);
  const courier = await publisher(server, 'courier', { contest: true, timeLimitSeconds: 86_400 });
  const edit = (method, path, body?) =>
    send(server, method, `/editions/courier${path}`, courier.editorKey, body);
  const { id } = await edit('POST', '/pictures', webpText());
  await edit('PUT', '/days/2100-03-10', { width: 4, picture: { id, caption: 'The harbour' } });
  const [{ id: contest }] = (await server.client().getToday({ edition: 'courier' })).puzzles;
  const readers = {};
  for (const name of ['Ada', 'Bob']) {
    readers[name] = await courier.token(name, name, TWO_DAYS);
    const client = server.client(readers[name]);
    const { tiles } = await client.startPuzzle(contest);
    await client.submitScore(contest, { moves: shortestOf(tiles) });
  }
  return { veteran, courier, edit, contest, readers };
}

async function signInEveryWay(server, veteran) {
  const guest = server.client();
  await guest.createPlayer('Guest');
  const mini = await guest.getDailyPuzzle({ edition: 'mini' });
  await guest.finishPuzzle(mini.id, { moves: solutionOf(mini) });
  await veteran.client.mergePlayer(guest.token);
  const options = await send(server, 'POST', '/players/me/passkeys/options', veteran.token);
  const passkey = newAuthenticator(server.url).create(options);
  const { session } = await send(server, 'POST', '/players/me/passkeys', veteran.token, passkey);
  const owner = server.client(session?.token ?? veteran.token);
  await owner.createLink();
  return { id: veteran.id, token: owner.token, playOnlyToken: guest.token };
}

/** Today's contest is left half played, by Ada, who has closed the notice of her win, in a browser and by Cy in a terminal. */
async function leaveGames(stage, { courier, readers }) {
  const page = await stage.visit(contestTag(readers.Ada));
  await see(page, /You won/);
  await click(page, 'Close');
  await start(page);
  const moves = shortestOf(await tilesOn(page));
  await press(page, moves.slice(0, 3));
  const storage = await readStorage(page, stage.server);
  await page.close();

  readers.Cy = await courier.token('Cy', 'Cy', TWO_DAYS);
  const terminal = inTerminal(['daily', '--api', stage.server.url], {
    env: { SLIDEBOARD_HOST_TOKEN: readers.Cy },
  });
  await terminal.prints('Press Enter');
  terminal.type('\r');
  await terminal.shows('0 moves');
  terminal.type(arrows(moves.slice(0, 2)));
  await terminal.shows('2 moves');
  terminal.type('q');
  await terminal.ended;
  const file = readdirSync(user.folder).find((name) => name.includes('.reader-'));
  const saved = JSON.parse(readFileSync(join(user.folder, file), 'utf8'));
  return { moves, storage, terminal: { ending: file.slice(file.indexOf('.reader-')), saved } };
}

/** On the following day. Gives what the release's tests need, and the questions whose answers must last. */
export async function continueEditions(stage, begun) {
  const { server } = stage;
  const { courier, edit, contest, readers } = begun;
  await server.restart({ KEEP_DAYS: '45', LOOPBACK_WEBHOOKS: 'on' });
  for (let hour = 0; hour < 2; hour++) await (await server.runtime().getWorker()).scheduled({});
  expect(await server.rows('select moves is not null as kept from packed_scores order by 1')).toEqual(
    [0, 1, 1].map((kept) => ({ kept })),
  );
  const [bob] = (await edit('GET', '/players?q=Bob')).players;
  await edit('PATCH', `/players/${bob.id}`, { banned: true });
  // Its object goes by the real time, so the test stays in the outbox.
  const webhook = await edit('POST', '/webhooks', { url: `${server.url}/nothing` });
  await edit('POST', `/webhooks/${webhook.id}/test`);
  await edit('PATCH', `/webhooks/${webhook.id}`, { hour: 9 });
  const veteran = await signInEveryWay(server, begun.veteran);
  const games = await leaveGames(stage, begun);

  const [longAgo, yesterday] = [LONG_AGO, YESTERDAY].map((instant) => instant.slice(0, 10));
  const asking = (token, paths) => paths.map((path) => ({ path: `/api/v1${path}`, token }));
  const editors = ['settings', 'days', 'players', 'webhooks', 'engagement', `days/${yesterday}/standings`];
  return {
    editions: { readers, veteran, ...games },
    questions: [
      ...asking(undefined, [
        `/puzzles/${contest}/draw`,
        `/puzzles/${contest}/entrants`,
        '/digest?edition=courier',
        `/rankings/daily?date=${longAgo}`,
        `/puzzles/${longAgo}-normal/scores/${veteran.id}`,
      ]),
      ...asking(
        courier.editorKey,
        editors.map((path) => `/editions/courier/${path}`),
      ),
      ...asking(readers.Ada, ['/today?edition=courier']),
      ...asking(veteran.token, ['/players/me/export', '/players/me/passkeys', '/today?edition=mini']),
      ...asking(veteran.playOnlyToken, ['/today']),
    ],
  };
}

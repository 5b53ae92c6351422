// A game's page says what happened, and nothing that did not.
import { expect, test } from 'vitest';
import { inspect } from './audit.ts';
import { button, click, eventually, press, see, tilesOn, useStage } from './stage.ts';
import { deviceOf, runningGame, shortestOf } from './team-table.ts';

const stage = useStage({ at: null });
const NAMES = ['Ada', 'Ben', 'Cy'];
const BACK = { U: 'D', D: 'U', L: 'R', R: 'L' };

/** The next request to `path` fails for the page. The function that is given lets it reach the server. */
async function loseReply(page, path) {
  let request = null;
  await page.route(
    path,
    (route) => {
      request = route.request();
      return route.abort();
    },
    { times: 1 },
  );
  return async () => {
    const { authorization, 'content-type': type } = request.headers();
    const headers = { authorization, ...(type && { 'content-type': type }) };
    const reply = await fetch(request.url(), { method: request.method(), headers, body: request.postData() });
    expect(reply.status).toBe(200);
  };
}

/** Plays a turn that leaves the board as it was. */
async function dither({ client }, id) {
  const { turn, teams } = await client.getGame(id);
  const [move] = shortestOf(teams[0].tiles);
  await client.playTurn(id, { number: turn.number, moves: move + BACK[move] });
}

test('after a lost reply, the error goes once the game shows that the turn, message or leaving arrived', async () => {
  const { id, players, url } = await runningGame(stage, NAMES, { teamSizes: [3] });
  const page = await deviceOf(stage, players[0], url);
  const errors = () => page.locator('p.error').count();
  await page.locator('.board.live').focus();
  await press(page, shortestOf(await tilesOn(page))[0]);
  let deliver = await loseReply(page, '**/turns');
  await click(page, 'Send the turn');
  await see(page, 'Your turn may not have arrived.');
  await deliver();
  await see(page, /Ben.* to move/);
  expect(await errors()).toBe(0);
  for (const player of players.slice(1)) await dither(player, id);
  await see(page, 'Your turn: up to 5 moves');
  expect(await errors()).toBe(0);

  deliver = await loseReply(page, '**/messages');
  await page.getByLabel('Message').fill('Hello');
  await click(page, 'Send');
  await see(page, 'The server cannot be reached.');
  await deliver();
  await eventually(errors).toBe(0);
  expect(await page.getByLabel('Message').inputValue()).toBe('');

  const teammate = await deviceOf(stage, players[1], url);
  await see(teammate, /Ada.* to move/);
  deliver = await loseReply(page, '**/players/me');
  await click(page, 'Leave the game');
  await click(page, 'Leave');
  await see(page, 'The server cannot be reached.');
  await deliver();
  await see(page, 'You left the game.');
  await inspect(teammate, /Ada. is no longer in the game/, 'teams-news');
  await click(teammate, 'All games');
  await inspect(teammate, /Ada. left your game/, 'teams-inbox');
  await see(teammate.locator('.inbox'), /Zen game of 3 · .3×3. · \w+ \d+, \d+, \d+:\d+/);
});

test('a notice keeps its label under a new organiser, and after the deletion, which names who did it', async () => {
  const [ada, ben, cy] = [
    await stage.server.solver('Ada'),
    await stage.server.solver('Ben'),
    await stage.server.solver('Cy'),
  ];
  const { id } = await ada.client.createGame({ teamSizes: [2, 2] });
  await ada.client.invite(id, 2, ben.id);
  await ben.client.joinGame(id);
  await ada.client.invite(id, 3, cy.id);
  const page = await deviceOf(stage, cy, `${stage.server.url}/teams`);
  const labels = () => page.locator('.inbox .about').allTextContents();
  await see(page, /Ada. invited you/);
  const [label] = await labels();
  await ada.client.leaveGame(id);
  await page.reload();
  await eventually(labels).toEqual([label]);
  await ben.client.deleteGame(id);
  await page.reload();
  await inspect(page, /Ben. deleted a game before its start/, 'teams-deleted');
  expect([await labels(), await page.locator('.inbox li button').count()]).toEqual([[label, label], 0]);
});

test('a used link invites nobody, and Decline asks first and claims only what it did', async () => {
  const { server } = stage;
  const [ada, ben, cy] = [await server.solver('Ada'), await server.solver('Ben'), await server.solver('Cy')];
  const { id } = await ada.client.createGame({ teamSizes: [4] });
  const codes = [];
  for (const slot of [2, 3, 4])
    codes.push((await ada.client.invite(id, slot)).teams[0].slots[slot - 1].invitation.code);
  const links = codes.map((code) => `${server.url}/teams?game=${id}&invite=${code}`);
  await ben.client.joinGame(id, codes[0]);
  const page = await deviceOf(stage, cy, links[0]);
  await see(page, 'This invitation link has been used');
  expect(await button(page, /Accept|Decline/).count()).toBe(0);

  await page.goto(links[1]);
  await click(page, 'Decline');
  await page.route('**/players/me?*', async (route) => {
    await ada.client.withdrawInvitation(id, 3);
    await route.continue();
  });
  await click(page, 'Yes, decline');
  await see(page, 'That invitation is no longer open.');

  await page.goto(links[2]);
  await click(page, 'Decline');
  await inspect(page, 'You lose the slot', 'teams-declining');
  await click(page, 'Yes, decline');
  await see(page, 'You declined the invitation.');
  expect(await page.getByText('This invitation link has been used').count()).toBe(0);
});

test('a player who came by a link and leaves is not told that the link is used', async () => {
  const { server } = stage;
  const [ada, ben] = [await server.solver('Ada'), await server.solver('Ben')];
  const { id } = await ada.client.createGame({ teamSizes: [4] });
  const { code } = (await ada.client.invite(id, 2)).teams[0].slots[1].invitation;
  await ben.client.joinGame(id, code);
  const page = await deviceOf(stage, ben, `${server.url}/teams?game=${id}&invite=${code}`);
  await click(page, 'Leave the game');
  await click(page, 'Leave');
  await see(page, 'You left the game');
  expect(await page.getByText('This invitation link has been used').count()).toBe(0);
});

test('a game that one team has abandoned says which', async () => {
  const { players, url } = await runningGame(stage, NAMES, { teamSizes: [1, 2] });
  await players[0].client.deleteMe();
  const page = await deviceOf(stage, players[1], url);
  await see(page, 'Your team won');
  await see(page, 'Team 1 stopped coming.');
});

test('older chat and earlier turns can be read while the game runs, and stay as more come', async () => {
  const { id, players, url } = await runningGame(stage, NAMES, { teamSizes: [3] });
  const texts = Array.from({ length: 70 }, (_, at) => `Note ${at + 1}`);
  const send = async (some) => {
    for (const text of some) await players[1].client.sendMessage(id, { text });
  };
  await send(texts.slice(0, 34));
  for (let turn = 0; turn < 33; turn++) await dither(players[turn % 3], id);
  const page = await deviceOf(stage, players[0], url);
  const chat = () => page.locator('.chat p > bdi').allTextContents();
  await button(page, 'Show earlier turns').waitFor();
  expect(await chat()).toEqual(texts.slice(2, 34));
  await click(page, 'Show older messages');
  await eventually(chat).toEqual(texts.slice(0, 34));
  expect(await page.locator('.turns li').count()).toBe(33);
  await send(texts.slice(34));
  await eventually(chat).toEqual(texts);
}, 120_000);

import { expect, test } from 'vitest';
import {
  button,
  click,
  clickAndClose,
  eventually,
  openMenu,
  press,
  rowsOf,
  screenshot,
  see,
  start,
  useStage,
} from './stage.ts';
import { deviceOf } from './team-table.ts';

const stage = useStage();
const names = async (page) => (await rowsOf(page)).map((row) => row[1]);
const inLeague = (id) => `<slideboard-daily league="${id}"></slideboard-daily>`;

async function club() {
  const owner = await stage.server.solver('Outsider');
  return (await owner.client.createLeague('<b>Chess</b> club')).id;
}

test("a league's tab comes first, and the result has the player's statistics and a chart", async () => {
  const league = await club();
  await stage.server.solver('Member', 30, { league });
  for (const extra of [8, 20, 22, 24, 40, 42, 90]) await stage.server.solver(undefined, extra);
  const page = await stage.visit(inLeague(league));
  await start(page);
  await press(page, await stage.server.solution('normal', 10));
  await click(page, 'Rankings');
  await eventually(() => names(page)).toEqual([expect.stringMatching(/You$/), 'Member']);
  expect(await button(page, '<b>Chess</b> club').getAttribute('aria-pressed')).toBe('true');
  await openMenu(page, 'Statistics');
  await see(page, 'Better than 77% of other players');
  expect(await page.locator('.chart .mine').getAttribute('aria-label')).toBe('70–79 moves: 1 player');
  expect(await page.locator('.record dd').allTextContents()).toEqual(['1', '1', '1']);
  await page.getByText('Your bests and history').click();
  await screenshot(page, 'league');
  await click(page, 'Rankings');
  await click(page, 'Everyone');
  await eventually(() => names(page)).toHaveLength(10);
});

test('someone who solved elsewhere signs in and joins with that solve', async () => {
  const league = await club();
  const { recoveryCode } = await stage.server.solver('Ada', 4);
  const page = await stage.visit(inLeague(league));
  const [popup] = await Promise.all([page.waitForEvent('popup'), click(page, 'Played before?')]);
  await popup.getByLabel('Recovery code').fill(recoveryCode);
  await click(popup, 'Sign in');
  await clickAndClose(popup, 'Allow');
  await click(page, 'Join this league with your solve');
  await eventually(() => names(page)).toEqual(['Ada You']);
});

test('a wrong league id costs the player nothing', async () => {
  const page = await stage.visit(inLeague('no-such-league'));
  await start(page);
  await press(page, await stage.server.solution());
  await see(page, 'Rank 1 of 1');
  await click(page, 'Rankings');
  await eventually(() => names(page)).toHaveLength(1);
});

test('an owner is told to save their code, renames the league, removes a member and lets them back in', async () => {
  const page = await stage.visit();
  await start(page);
  await eventually(() => stage.server.rows('select 1 from starts')).toHaveLength(1);
  await openMenu(page, 'Leagues');
  await page.getByLabel('Name of a new league').fill('Office');
  await click(page, 'Create');
  await see(page, 'Save your recovery code');
  await click(page, 'Show my code');
  expect(await page.locator('code').count()).toBe(1);
  const [{ id: league }] = await stage.server.rows('select id from leagues');
  const { client } = await stage.server.solver('Ada', 0, { league });
  const total = async () => (await client.getRanking('daily', { league, around: 'x' })).total;

  await click(page, 'Manage');
  await page.getByLabel('League name').fill('Third floor');
  await page.keyboard.press('Enter');
  await see(page, 'Third floor');
  await screenshot(page, 'league-owner');
  await click(page, 'Remove: Ada');
  await click(page, 'Remove');
  await eventually(total).toBe(0);
  await click(page, 'Removed');
  await click(page, 'Let back in: Ada');
  await eventually(total).toBe(1);

  await openMenu(page, 'Your data');
  const [download] = await Promise.all([page.waitForEvent('download'), click(page, 'Download my data')]);
  expect((await (await download.createReadStream()).toArray()).join('')).toContain('Third floor');
});

test('Enter pressed again and again removes one member, and the list keeps its pages', async () => {
  const owner = await stage.server.solver('Owner');
  const { id } = await owner.client.createLeague('Office');
  for (let n = 1; n <= 23; n++) {
    const client = stage.server.client();
    await client.createPlayer(`Member ${n}`);
    await client.joinLeague(id);
  }
  const page = await deviceOf(stage, owner, `${stage.server.url}/account`);
  const removals = button(page, /^Remove: Member \d+$/);
  const enter = async (times) => {
    for (let n = 0; n < times; n++) await page.keyboard.press('Enter');
  };
  const removed = async () => (await owner.client.getMembers(id, { removed: true })).members;
  await click(page, 'Manage');
  await click(page, 'Show more');
  await eventually(() => removals.count()).toBe(23);

  // The second press lands on Cancel.
  const label = await removals.nth(20).getAttribute('aria-label');
  await removals.nth(20).focus();
  await enter(2);
  expect([await removals.count(), await removed()]).toEqual([23, []]);
  for (const left of [22, 21]) {
    await enter(1);
    await button(page, 'Remove').focus();
    await enter(2);
    await eventually(() => page.locator('slideboard-members li').count()).toBe(left);
    await enter(2);
    expect([await removals.count(), (await removed()).length]).toEqual([left, 23 - left]);
    // The focus is on the next row.
    await page.keyboard.press('Tab');
  }
  expect((await removed()).map(({ name }) => `Remove: ${name}`)).toContain(label);

  await click(page, 'Removed');
  await button(page, /^Let back in: /)
    .first()
    .focus();
  await enter(2);
  await eventually(() => page.locator('slideboard-members li').count()).toBe(1);
  await enter(2);
  expect(await removed()).toHaveLength(1);
});

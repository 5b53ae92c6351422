import { expect, test } from 'vitest';
import { makeChatMessage } from '../../../worker/publishing/webhooks/chat.ts';

const LINK = 'https://paper.test/play?a=1&b=2';

function results(names, { levels = ['normal'], link = LINK } = {}) {
  const leaders = names.map((name, at) => ({
    rank: at + 1,
    player: { id: 'x', name },
    moveCount: 50 + 2 * at,
  }));
  const board = { width: 4, height: 4, optimal: 44, total: names.length, leaders };
  const puzzles = levels.map((difficulty) => ({ ...board, difficulty }));
  return { type: 'puzzle.closed', data: { date: '2026-12-25', link, puzzles } };
}

/** As a reader sees it. */
const shown = (text) => text.replaceAll('\u200b', '');
const HOSTILE = [
  '@everyone <!channel>',
  '<@123> <#4> & :x:',
  '[a](https://b.co)',
  '**b** _i_ ~s~ ||p||',
  '`c` \\ # > www.b.co',
];

test('a day is one table with the link', () => {
  expect(makeChatMessage('discord', 'The Courier', results(['Ada', 'Bob'])).content.split('\n')).toEqual([
    expect.stringMatching(/^The results for Friday,? 25 December 2026 at The Courier$/),
    '',
    '4×4, normal: 2 players. The shortest solution has 44 moves.',
    '1 · 50 moves · Ada',
    '2 · 52 moves · Bob',
    '',
    LINK,
  ]);
});

test('in Slack, names and the title read as they were typed, and are no mention, link or markup', () => {
  const { text, mrkdwn } = makeChatMessage('slack', '<!here> @here', results(HOSTILE));
  expect(mrkdwn).toBe(false);
  expect(text.split('\n').slice(0, -1).join('\n')).not.toMatch(/[<>]|[@#]\w|:\/\/|\w\.\w|:x:/);
  const read = shown(text).replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
  for (const name of [...HOSTILE, '<!here> @here', LINK]) expect(read).toContain(name);
});

test('and so in Discord', () => {
  const { content, allowed_mentions } = makeChatMessage('discord', '# @here', results(HOSTILE));
  expect(allowed_mentions).toEqual({ parse: [] });
  const unescaped = content.replace(LINK, '').replace(/\\./g, '');
  expect(unescaped).not.toMatch(/[\\*_~`|<>#[\]]|@\w|:\/\/|\w\.\w|:x:/);
  for (const name of [...HOSTILE, '# @here']) expect(shown(content).replace(/\\(.)/g, '$1')).toContain(name);
});

test.each(['slack', 'discord'])('the longest names fit a message for %s, with every winner', (format) => {
  const link = `https://paper.test/${'a'.repeat(481)}`;
  for (const sign of ['&', '#', '😀']) {
    const event = results(Array(10).fill(sign.repeat(250)), { levels: ['easy', 'normal', 'hard'], link });
    const { text, content = text } = makeChatMessage(format, sign.repeat(30), event);
    expect(content.length).toBeLessThanOrEqual(2000);
    expect([content.match(/^1 · /gm).length, content.endsWith(link), content.isWellFormed()]).toEqual([
      3,
      true,
      true,
    ]);
  }
});

test("a contest's table has its times and the winner of its draw", () => {
  const event = results(['Ada']);
  const [puzzle] = event.data.puzzles;
  puzzle.leaders[0].timeMs = 61_500;
  puzzle.drawWinner = { id: 'y', name: '<b>' };
  expect(makeChatMessage('slack', 'T', event).text).toContain(
    '1 · 50 moves in 1:01.5 · Ada\nWinner of the draw: &lt;b&gt;',
  );
});

test('a tie that does not fit is not passed off as complete', () => {
  const event = results([...'abcdef']);
  for (const leader of event.data.puzzles[0].leaders) leader.rank = 1;
  expect(makeChatMessage('slack', 'T', event).text).toContain('e\nMore players share that rank.');
});

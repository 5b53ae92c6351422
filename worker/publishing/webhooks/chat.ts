// An event as a message for Slack or Discord, in which names stay text and mention nobody.

import type { DigestPuzzle } from '../../../shared/contract/digest.ts';
import type { Entry } from '../../../shared/contract/rankings.ts';
import type { WebhookFormat } from '../../../shared/contract/webhook-limits.ts';
import { formatTime } from '../../../shared/engine/time.ts';
import { countOf } from '../../../shared/text.ts';
import type { WebhookEvent } from './events.ts';

type ChatFormat = Exclude<WebhookFormat, 'standard'>;
/** Makes a player's or an editor's text safe to put in a line. */
type Quote = (text: string) => string;

/** Discord's limit. Slack takes more. */
const MAX_MESSAGE_LENGTH = 2000;
const MAX_LEADERS = 5;
/** In code points. Only a name with piles of accents or joined emoji is longer. */
const MAX_NAME_LENGTH = 64;
const ZERO_WIDTH_SPACE = '\u200b';
const DISCORD_NO_PREVIEWS = 4;

const dates = new Intl.DateTimeFormat('en-GB', { dateStyle: 'full', timeZone: 'UTC' });

/** Both services find mentions, links and :emoji: in plain text. An invisible space after the sign stops that. */
function defuse(text: string): string {
  const points = [...text];
  const short = points.length > MAX_NAME_LENGTH ? `${points.slice(0, MAX_NAME_LENGTH).join('')}…` : text;
  return short.replace(/[@#:.](?=\S)/g, `$&${ZERO_WIDTH_SPACE}`);
}

function escapeForSlack(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

function escapeForDiscord(text: string): string {
  return text.replace(/[\\*_~`|<>#[\]()-]/g, '\\$&');
}

/**
 * A line does not begin with "1.", as Discord would renumber a tie. A name comes last in its line, where one
 * that runs right to left reorders nothing.
 */
function rowOf({ rank, moveCount = 0, timeMs, player }: Entry, quote: Quote): string {
  const time = timeMs === undefined ? '' : ` in ${formatTime(timeMs)}`;
  return `${rank} · ${countOf(moveCount, 'move')}${time} · ${quote(player.name)}`;
}

function tableOf(puzzle: DigestPuzzle, quote: Quote, rows: number): string[] {
  const { difficulty, width, height, optimal, total, leaders, drawWinner } = puzzle;
  const board = `${width}×${height}, ${difficulty}`;
  if (total === 0) return [`${board}: nobody was ranked.`];
  const shortest = optimal === null ? '' : ` The shortest solution has ${countOf(optimal, 'move')}.`;
  const shown = leaders.slice(0, rows);
  const isTieCut = shown.length > 0 && leaders[rows]?.rank === shown.at(-1)?.rank;
  return [
    `${board}: ${countOf(total, 'player')}.${shortest}`,
    ...shown.map((entry) => rowOf(entry, quote)),
    ...(isTieCut ? ['More players share that rank.'] : []),
    ...(drawWinner ? [`Winner of the draw: ${quote(drawWinner.name)}`] : []),
  ];
}

function linesOf(event: WebhookEvent, title: string, quote: Quote, rows: number): string[] {
  if (event.type === 'webhook.test')
    return [`This is a test. Each day’s puzzle and results will appear here, from ${title}`];
  const day = dates.format(Date.parse(event.data.date));
  if (event.type === 'puzzle.opened') {
    const [first, second] = event.data.puzzles;
    const subject = first?.contest ? 'The contest' : second ? 'The puzzles' : 'The puzzle';
    return [`${subject} for ${day} can now be played at ${title}`];
  }
  const tables = event.data.puzzles.flatMap((puzzle) => ['', ...tableOf(puzzle, quote, rows)]);
  return [`The results for ${day} at ${title}`, ...tables, ''];
}

/** With as many leaders as fit. */
function textOf(event: WebhookEvent, title: string, quote: Quote, link: string): string {
  for (let rows = MAX_LEADERS; ; rows--) {
    const text = [...linesOf(event, quote(title), quote, rows), link].join('\n');
    if (text.length <= MAX_MESSAGE_LENGTH || rows === 0) return text;
  }
}

/** Only the day's opening gets a preview of its link. */
export function makeChatMessage(format: ChatFormat, title: string, event: WebhookEvent): object {
  const { link } = event.data;
  const hasPreview = event.type === 'puzzle.opened';
  if (format === 'slack') {
    const text = textOf(event, title, (name) => escapeForSlack(defuse(name)), escapeForSlack(link));
    // Slack has no way to escape its markup, so the markup is switched off.
    return { text, mrkdwn: false, unfurl_links: hasPreview };
  }
  const content = textOf(event, title, (name) => escapeForDiscord(defuse(name)), link);
  return { content, allowed_mentions: { parse: [] }, ...(!hasPreview && { flags: DISCORD_NO_PREVIEWS }) };
}

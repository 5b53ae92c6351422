// A digest as HTML for e-mail: tables, inline styles and absolute links. Colours and fonts are the newsletter's own.
import type { Digest, DigestPuzzle } from '../../../shared/contract/digest.ts';
import type { Picture } from '../../../shared/contract/puzzles.ts';
import type { Entry } from '../../../shared/contract/rankings.ts';
import { formatTime } from '../../../shared/engine/time.ts';
import { addressFor, escapeText } from './markup.ts';

const LEVELS = { easy: 'Easy', normal: 'Normal', hard: 'Hard' };
const PICTURE_WIDTH = 280;
const CELL = 'padding:6px 8px;border-bottom:1px solid #bbbbbb';
const PARAGRAPH = '<p style="margin:8px 0">';

const dates = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

/** Such as "25 December 2026". */
export function writtenDate(date: string): string {
  return dates.format(Date.parse(date));
}

function headingOf({ edition }: Digest, { difficulty, width, height }: DigestPuzzle): string {
  return edition ? `The ${width}×${height} puzzle` : `${LEVELS[difficulty]}, ${width}×${height}`;
}

function turnoutOf({ total }: DigestPuzzle): string {
  if (total === 0) return 'Nobody was ranked.';
  return total === 1 ? '1 player was ranked.' : `${total} players were ranked.`;
}

/** Plain text, for a preview. */
export function summaryOf(digest: Digest): string {
  return digest.puzzles.map((puzzle) => `${headingOf(digest, puzzle)}: ${turnoutOf(puzzle)}`).join(' ');
}

function makePicture(origin: string, { url, alt, caption, credit, link }: Picture): string {
  const image = `<img src="${escapeText(origin + url)}" alt="${escapeText(alt)}" width="${PICTURE_WIDTH}" style="display:block;max-width:100%;height:auto;border:0">`;
  const words = [caption, credit].filter(Boolean).map(escapeText).join(' · ');
  return `${PARAGRAPH}${link ? `<a href="${escapeText(link)}">${image}</a>` : image}${words && `<small>${words}</small>`}</p>`;
}

/** Only a contest's entries have a time, which settles their ties. */
function makeRow({ rank, player, moveCount, timeMs, perfect }: Entry): string {
  const result = `${moveCount}${perfect ? ' (perfect)' : ''}${timeMs === undefined ? '' : ` in ${formatTime(timeMs)}`}`;
  return `<tr><td style="${CELL}">${rank}</td><td dir="auto" style="${CELL};text-align:left;word-break:break-word">${escapeText(player.name)}</td><td style="${CELL};text-align:right">${result}</td></tr>`;
}

function makeTable(leaders: Entry[]): string {
  const head = (name: string, side: string): string =>
    `<th scope="col" style="${CELL};text-align:${side}">${name}</th>`;
  return `<table width="100%" cellpadding="0" cellspacing="0" style="max-width:480px;border-collapse:collapse">
<tr>${head('Rank', 'left')}${head('Player', 'left')}${head('Moves', 'right')}</tr>
${leaders.map(makeRow).join('\n')}
</table>`;
}

function makePuzzle(origin: string, digest: Digest, puzzle: DigestPuzzle): string {
  const { difficulty, optimal, picture, leaders, drawWinner } = puzzle;
  const ranking = addressFor(origin, '/rankings', digest, {
    date: digest.date,
    ...(!digest.edition && { difficulty }),
  });
  const notes = [
    turnoutOf(puzzle),
    optimal !== null && `The shortest solution has ${optimal} moves.`,
    leaders.length > 0 && `<a href="${ranking}">See the whole ranking</a>`,
  ];
  return [
    `<h3 style="margin:20px 0 8px">${headingOf(digest, puzzle)}</h3>`,
    picture && makePicture(origin, picture),
    leaders.length > 0 && makeTable(leaders),
    drawWinner && `${PARAGRAPH}Winner of the draw: <b dir="auto">${escapeText(drawWinner.name)}</b></p>`,
    `${PARAGRAPH}${notes.filter(Boolean).join(' ')}</p>`,
  ]
    .filter(Boolean)
    .join('\n');
}

export function makeNewsletter(origin: string, digest: Digest): string {
  return `${digest.puzzles.map((puzzle) => makePuzzle(origin, digest, puzzle)).join('\n')}
<p style="margin:20px 0"><a href="${addressFor(origin, '/play', digest)}" style="font-weight:bold">Play today’s puzzle</a></p>`;
}

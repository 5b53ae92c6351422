import { html, render, type TemplateResult } from 'lit';
import { formatDate } from '../../widget/core/dates.ts';
import { define } from '../../widget/core/define.ts';
import type { PracticeDeal } from '../../widget/tags/types.ts';
import type { PastPuzzle } from '../archive/edition-day.ts';
import { ArchiveList } from '../archive/list.ts';
import { byId } from '../dom.ts';
import { followHostToken, keepHostTokenInLinks } from '../host-token.ts';

/** The address and the ranking follow the board. A board that is no daily puzzle belongs on the practice page. */
function followDeal({ detail: { attributes } }: CustomEvent<PracticeDeal>): void {
  const query = new URLSearchParams(attributes);
  if (!attributes.date) {
    location.assign(`/practice?${query}`);
    return;
  }
  history.replaceState(null, '', `?${query}`);
  showDay(attributes.date, attributes.difficulty ?? 'normal');
}

const query = new URLSearchParams(location.search);
const edition = query.get('edition')?.trim().toLowerCase() ?? '';
const opening = { date: query.get('date') ?? '', difficulty: query.get('difficulty') ?? 'normal' };

function renderDay(date: string, difficulty: string): TemplateResult {
  return html`<div class="split">
    <slideboard-practice date=${opening.date} difficulty=${opening.difficulty} @slideboard-deal=${followDeal}></slideboard-practice>
    <slideboard-ranking period="daily" date=${date} difficulty=${difficulty}></slideboard-ranking>
  </div>`;
}

/** The practice element knows only the main puzzles by date, so it is given an edition's as a board. */
function renderEditionDay(date: string, puzzle?: PastPuzzle, solve?: { moves: string }): TemplateResult {
  const show = ({ detail }: CustomEvent<PastPuzzle>): void =>
    void render(renderEditionDay(date, detail), byId('archive'));
  const leave = (event: CustomEvent<PracticeDeal>): void => {
    if (event.detail.attributes.scramble !== puzzle?.scramble) followDeal(event);
  };
  const send = ({ detail }: CustomEvent<{ moves: string }>): void =>
    void render(renderEditionDay(date, puzzle, detail), byId('archive'));
  const game =
    puzzle &&
    html`<slideboard-practice scramble=${puzzle.scramble} .image=${puzzle.image} .numbers=${puzzle.numbers} @slideboard-deal=${leave} @slideboard-solve=${send}></slideboard-practice>`;
  return html`<div class="split">
    <div>${game}<slideboard-archive api=${location.origin} edition=${edition} date=${date} .solve=${solve} ?hidden=${!!puzzle && !solve} @past-puzzle=${show}></slideboard-archive></div>
    <slideboard-ranking period="daily" edition=${edition} date=${date}></slideboard-ranking>
  </div>`;
}

function showDay(date: string, difficulty: string): void {
  byId('heading').textContent = formatDate(date, document.documentElement.lang, { dateStyle: 'full' });
  render(edition ? renderEditionDay(date) : renderDay(date, difficulty), byId('archive'));
}

const isDay = /^\d{4}-\d\d-\d\d$/.test(opening.date) && !Number.isNaN(Date.parse(opening.date));
byId('intro').hidden = isDay;
if (edition) byId<HTMLAnchorElement>('all-days').search = `${new URLSearchParams({ edition })}`;
byId('all-days').hidden = !isDay;
define('slideboard-archive', ArchiveList);
if (isDay) showDay(opening.date, opening.difficulty);
else
  render(
    html`<slideboard-archive api=${location.origin} edition=${edition}></slideboard-archive>`,
    byId('archive'),
  );
followHostToken((token) => {
  for (const tag of document.querySelectorAll('slideboard-archive, slideboard-ranking'))
    tag.setAttribute('host-token', token);
});
keepHostTokenInLinks();

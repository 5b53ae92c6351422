import { html, render, type TemplateResult } from 'lit';
import { formatDate } from '../../widget/core/dates.ts';
import { define } from '../../widget/core/define.ts';
import type { PracticeDeal } from '../../widget/tags/types.ts';
import { ArchiveList } from '../archive/list.ts';
import { byId } from '../dom.ts';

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
const opening = { date: query.get('date') ?? '', difficulty: query.get('difficulty') ?? 'normal' };

function renderDay(date: string, difficulty: string): TemplateResult {
  return html`<div class="split">
    <slideboard-practice date=${opening.date} difficulty=${opening.difficulty} @slideboard-deal=${followDeal}></slideboard-practice>
    <slideboard-ranking period="daily" date=${date} difficulty=${difficulty}></slideboard-ranking>
  </div>`;
}

function showDay(date: string, difficulty: string): void {
  byId('heading').textContent = formatDate(date, document.documentElement.lang, { dateStyle: 'full' });
  render(renderDay(date, difficulty), byId('archive'));
}

const isDay = /^\d{4}-\d\d-\d\d$/.test(opening.date) && !Number.isNaN(Date.parse(opening.date));
byId('intro').hidden = isDay;
byId('all-days').hidden = !isDay;
define('slideboard-archive', ArchiveList);
if (isDay) showDay(opening.date, opening.difficulty);
else render(html`<slideboard-archive api=${location.origin}></slideboard-archive>`, byId('archive'));

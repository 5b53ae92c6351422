import { html, render, type TemplateResult } from 'lit';
import { define } from '../../widget/core/define.ts';
import { ArchiveList, nameDay } from '../archive/list.ts';
import { byId } from '../dom.ts';

function renderList(): TemplateResult {
  return html`<h1>Archive</h1>
    <p>Past puzzles stay playable, unranked. Open one to try it, and to watch how others solved it.</p>
    <slideboard-archive api=${location.origin}></slideboard-archive>`;
}

function renderPuzzle(date: string, difficulty: string): TemplateResult {
  return html`<p><a href="/archive">All past puzzles</a></p>
    <h1>${nameDay(date)}</h1>
    <div class="split">
      <slideboard-practice date=${date} difficulty=${difficulty}></slideboard-practice>
      <slideboard-ranking period="daily" date=${date} difficulty=${difficulty}></slideboard-ranking>
    </div>`;
}

const query = new URLSearchParams(location.search);
const date = query.get('date') ?? '';
const isDay = /^\d{4}-\d\d-\d\d$/.test(date) && !Number.isNaN(Date.parse(date));

define('slideboard-archive', ArchiveList);
render(isDay ? renderPuzzle(date, query.get('difficulty') ?? 'normal') : renderList(), byId('archive'));

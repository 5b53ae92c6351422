import { html, type TemplateResult } from 'lit';
import type { SolvedDay } from '../../shared/contract/statistics.ts';
import { addDays } from '../../shared/daily/dates.ts';
import { iconButton } from '../core/controls.ts';
import { formatDate } from '../core/dates.ts';
import type { Translate } from '../core/language.ts';
import type { result } from '../strings/en/result.ts';

interface Month {
  /** Its first day. */
  first: string;
  today: string;
  days: SolvedDay[];
  turnTo(first: string): void;
}

export function firstOfMonth(date: string): string {
  return `${date.slice(0, 8)}01`;
}

/** A month, from Monday to Sunday as the weekly ranking goes, with the days that count for the streak filled in. */
export function calendar(t: Translate<typeof result>, { first, today, days, turnTo }: Month): TemplateResult {
  const monday = addDays(first, -((new Date(first).getUTCDay() + 6) % 7));
  const next = firstOfMonth(addDays(first, 31));
  const weekOf = (start: string): string[] => [0, 1, 2, 3, 4, 5, 6].map((day) => addDays(start, day));
  const weeks = [0, 1, 2, 3, 4, 5]
    .map((week) => weekOf(addDays(monday, 7 * week)))
    .filter(([start = '']) => start < next);
  const cell = (date: string): TemplateResult => {
    if (date < first || date >= next) return html`<td></td>`;
    const day = days.find((one) => one.date === date);
    const kind = day && (day.ranked ? 'solved' : 'unrankedDay');
    return html`<td class="${kind} ${date === today ? 'today' : ''}">${Number(date.slice(8))}${kind && html`<span class="unseen">, ${t(kind)}</span>`}</td>`;
  };
  const title = formatDate(first, t.locale, { month: 'long', year: 'numeric' });
  const hasEarlier = (days[0]?.date ?? first) < first;
  return html`<div class="calendar" part="calendar">
    <div class="row spread">
      <b aria-live="polite">${title}</b>
      ${iconButton('M15 5l-7 7 7 7', t('earlierMonth'), () => turnTo(firstOfMonth(addDays(first, -1))), { disabled: !hasEarlier, repeats: true })}
      ${iconButton('M9 5l7 7-7 7', t('laterMonth'), () => turnTo(next), { disabled: next > today, repeats: true })}
    </div>
    <table aria-label=${title}>
      <thead><tr>${weekOf(monday).map((date) => html`<th scope="col" abbr=${formatDate(date, t.locale, { weekday: 'long' })}>${formatDate(date, t.locale, { weekday: 'narrow' })}</th>`)}</tr></thead>
      <tbody>${weeks.map((week) => html`<tr>${week.map(cell)}</tr>`)}</tbody>
    </table>
    <p class="quiet" aria-hidden="true"><i class="solved"></i> ${t('solved')} <i class="unrankedDay"></i> ${t('unrankedDay')}</p>
  </div>`;
}

// Days are written 2026-12-25 and months 2026-12. They are the edition's, so the browser's zone plays no part.
import { addDays } from '../../../shared/daily/dates.ts';

export function monthOf(day: string): string {
  return day.slice(0, 7);
}

export function addMonths(month: string, count: 1 | -1): string {
  return monthOf(addDays(`${month}-15`, 30 * count));
}

/** The month's days, after an empty text for each day of its first week, from Monday, that comes before it. */
export function cellsOf(month: string): string[] {
  const blanks = (new Date(`${month}-01`).getUTCDay() + 6) % 7;
  const days = Array.from({ length: 31 }, (_, at) => addDays(`${month}-01`, at));
  return [...Array<string>(blanks).fill(''), ...days.filter((day) => monthOf(day) === month)];
}

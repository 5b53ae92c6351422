// Days are written 2026-12-25 and months 2026-12. They are the edition's, so the browser's zone plays no part.
function format(day: string, options: Intl.DateTimeFormatOptions): string {
  return new Date(day).toLocaleDateString('en-GB', { ...options, timeZone: 'UTC' });
}

export function nameDay(day: string): string {
  return format(day, { day: 'numeric', month: 'long', year: 'numeric' });
}

export function nameMonth(month: string): string {
  return format(`${month}-01`, { month: 'long', year: 'numeric' });
}

export function monthOf(day: string): string {
  return day.slice(0, 7);
}

export function addMonths(month: string, count: number): string {
  const first = new Date(`${month}-01`);
  first.setUTCMonth(first.getUTCMonth() + count);
  return monthOf(first.toISOString());
}

/** The month's days, after an empty text for each day of its first week, from Monday, that comes before it. */
export function cellsOf(month: string): string[] {
  const blanks = (new Date(`${month}-01`).getUTCDay() + 6) % 7;
  const length = new Date(Date.parse(`${addMonths(month, 1)}-01`) - 1).getUTCDate();
  const days = Array.from({ length }, (_, at) => `${month}-${String(at + 1).padStart(2, '0')}`);
  return [...Array<string>(blanks).fill(''), ...days];
}

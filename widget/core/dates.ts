/** A puzzle's date in words. It is a day of the calendar, so the device's zone must not shift it. */
export function formatDate(
  date: string,
  locale: string,
  style: Intl.DateTimeFormatOptions = { weekday: 'long', month: 'long', day: 'numeric' },
): string {
  const key = locale + JSON.stringify(style);
  // Making a formatter takes longer than the rest of a move's render.
  formats[key] ??= new Intl.DateTimeFormat(locale, { ...style, timeZone: 'UTC' });
  return formats[key].format(Date.parse(date) || 0);
}

const formats: Record<string, Intl.DateTimeFormat> = {};

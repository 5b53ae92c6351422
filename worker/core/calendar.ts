import { Memo } from './memo.ts';
import { Refusal } from './refusal.ts';
import type { Services } from './services.ts';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export interface CalendarDay {
  /** Such as `2026-12-25`. */
  date: string;
  endsAt: number;
}

export function iso(instant: number): string {
  return new Date(instant).toISOString();
}

export function addDays(date: string, days: number): string {
  return iso(Date.parse(date) + days * DAY).slice(0, 10);
}

/** Such as `2026-W53`. A week belongs to the year of its Thursday. */
export function isoWeek(date: string): string {
  const sinceMonday = (new Date(date).getUTCDay() + 6) % 7;
  const thursday = new Date(Date.parse(date) + (3 - sinceMonday) * DAY);
  const newYear = new Date(thursday).setUTCMonth(0, 1);
  const week = Math.floor((thursday.getTime() - newYear) / (7 * DAY)) + 1;
  return `${String(thursday.getUTCFullYear()).padStart(4, '0')}-W${String(week).padStart(2, '0')}`;
}

function dateReader(timeZone: string): (instant: number) => string {
  // Loading a zone's data costs milliseconds, which the default need not pay.
  if (timeZone === 'UTC') return (instant) => iso(instant).slice(0, 10);
  try {
    const format = new Intl.DateTimeFormat('en-US', {
      timeZone,
      year: 'numeric',
      month: '2-digit',
      day: '2-digit',
    });
    return (instant) => format.format(instant).replace(/(\d+)\D+(\d+)\D+(\d+)/, '$3-$1-$2');
  } catch {
    throw new Refusal(
      'unavailable',
      `The operator must set DAY_TIME_ZONE to an IANA zone, such as Europe/Paris: "${timeZone}" is none.`,
      { retryAfter: 300 },
    );
  }
}

/** The day of an instant in a zone. Its end is searched for: daylight saving can skip midnight itself. */
export function dayOf(instant: number, timeZone: string): CalendarDay {
  const dateAt = dateReader(timeZone);
  const date = dateAt(instant);
  let within = Math.floor(instant / MINUTE);
  let beyond = within + (2 * DAY) / MINUTE;
  while (beyond - within > 1) {
    const middle = Math.floor((within + beyond) / 2);
    if (dateAt(middle * MINUTE) > date) beyond = middle;
    else within = middle;
  }
  return { date, endsAt: beyond * MINUTE };
}

function zoneOf({ env }: Services): string {
  return env.DAY_TIME_ZONE?.trim() || 'UTC';
}

/** When a date begins and ends in the operator's zone. */
export function spanOf(services: Services, date: string): { from: number; until: number } {
  // No zone is 15 hours ahead of UTC, so this instant is on an earlier date everywhere.
  let from = Date.parse(date) - 15 * HOUR;
  let day = dayOf(from, zoneOf(services));
  for (let step = 0; step < 2 && day.date < date; step++) {
    from = day.endsAt;
    day = dayOf(from, zoneOf(services));
  }
  return { from, until: day.endsAt };
}

const days = new Memo<CalendarDay>(1);

/** The current day in the operator's zone. */
export function today(services: Services): CalendarDay {
  const { runtime } = services;
  const zone = zoneOf(services);
  const known = days.get(runtime, zone);
  if (known) return known;
  const day = dayOf(runtime.now(), zone);
  days.set(runtime, zone, day, day.endsAt);
  return day;
}

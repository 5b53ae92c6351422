// The stored figures, as a run of days.
import { and, between, eq, sql } from 'drizzle-orm';
import type { Engagement, EngagementDay, EngagementQuery } from '../../shared/contract/engagement.ts';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { DAY, dateAt, iso, zoneOf } from '../core/calendar.ts';
import { build, type Params, statement } from '../db/statement.ts';
import { type EditionRow, MAIN } from '../editions/index.ts';
import { closingOf, nextDateIn } from '../puzzles/index.ts';
import type { Services } from '../services.ts';
import { lastCountedIn, nextToCountIn } from './progress.ts';
import { engagementDays } from './tables.ts';

/** The oldest cohort that a day speaks of. */
const LONGEST_RETURN = 30;

type Row = typeof engagementDays.$inferSelect;

interface Progress {
  first: string | null;
  lastCounted: string | null;
  next: string | null;
  nextClosesAt: number | null;
}

const selectProgress = statement(
  (p: Params<{ edition: string }>) => sql<Progress>`
    select ${nextDateIn(p.edition, sql`''`)} as first, ${lastCountedIn(p.edition)} as lastCounted,
      next, ${closingOf(p.edition, sql`next`)} as nextClosesAt
    from (select ${nextToCountIn(p.edition)} as next)`,
);

const daysBetween = statement((p: Params<{ edition: string; from: string; to: string }>) =>
  build
    .select()
    .from(engagementDays)
    .where(and(eq(engagementDays.edition, p.edition), between(engagementDays.date, p.from, p.to))),
);

function dateOf(instant: number): string {
  return iso(instant).slice(0, 10);
}

/** `rows` go by the instant of their date. A day on which nobody asked for a puzzle has none, and had no players. */
function presentDay(rows: Map<number, Row>, instant: number): EngagementDay {
  const row: Partial<Row> = rows.get(instant) ?? {};
  const { started = 0, finished = 0, finishedUnranked = 0, newPlayers = 0 } = row;
  const cohort = (days: number): number => rows.get(instant - days * DAY)?.newPlayers ?? 0;
  const medians: EngagementDay['medians'] = JSON.parse(row.medians ?? '[]');
  return {
    date: dateOf(instant),
    started,
    finished,
    finishedUnranked,
    newPlayers,
    returningPlayers: started - newPlayers,
    cohort1: cohort(1),
    back1: row.back1 ?? 0,
    cohort7: cohort(7),
    back7: row.back7 ?? 0,
    cohort30: cohort(30),
    back30: row.back30 ?? 0,
    medians: medians.sort((a, b) => DIFFICULTIES.indexOf(a.difficulty) - DIFFICULTIES.indexOf(b.difficulty)),
  };
}

/** An edition's figures, or with none those of the main puzzles. */
export async function readEngagement(
  { db, env, runtime }: Services,
  settings: EditionRow | undefined,
  { days, date }: EngagementQuery,
): Promise<Engagement> {
  const edition = settings?.id ?? MAIN;
  const now = runtime.now();
  const progress = await db.first(selectProgress({ edition }));
  const pending = (progress?.nextClosesAt ?? Infinity) <= now;
  if (!progress?.first || !progress.lastCounted) return { days: [], pending };

  // Every day before the next that has a puzzle, or else before today, is known.
  const unknown = progress.next ?? dateAt(now, settings?.timeZone ?? zoneOf(env));
  const known = Math.max(Date.parse(progress.lastCounted), Date.parse(unknown) - DAY);
  const last = Math.min(known, date ? Date.parse(date) : Infinity);
  const first = Math.max(Date.parse(progress.first), last - (days - 1) * DAY);
  if (last < first) return { days: [], pending };

  const stored = await db.all(
    daysBetween({ edition, from: dateOf(first - LONGEST_RETURN * DAY), to: dateOf(last) }),
  );
  const rows = new Map(stored.map((row) => [Date.parse(row.date), row]));
  const length = (last - first) / DAY + 1;
  return { days: Array.from({ length }, (_, at) => presentDay(rows, first + at * DAY)), pending };
}

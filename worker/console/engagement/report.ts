// The stored figures, as a run of days.

import { and, between, eq, sql } from 'drizzle-orm';
import type { Engagement, EngagementDay, EngagementQuery } from '../../../shared/contract/engagement.ts';
import { DIFFICULTIES } from '../../../shared/engine/difficulty.ts';
import { DAY, dateAt, iso } from '../../platform/calendar.ts';
import { select } from '../../platform/db/sql.ts';
import { build, type Params, statement } from '../../platform/db/statement.ts';
import type { Services } from '../../platform/services.ts';
import { zoneOfEdition } from '../../puzzles/editions/lookup.ts';
import type { EditionRow } from '../../puzzles/editions/tables.ts';
import { closingOf, lastCountedIn, nextDateIn, nextToCountIn } from './progress.ts';
import { engagementDays } from './tables.ts';

/** The oldest cohort that a day speaks of. */
const MAX_RETURN_DAYS = 30;

type Row = typeof engagementDays.$inferSelect;

const selectProgress = statement((p: Params<{ edition: string }>) =>
  select(
    {
      first: nextDateIn(p.edition, sql`''`),
      lastCounted: lastCountedIn(p.edition),
      next: sql<string | null>`next`,
      nextClosesAt: closingOf(p.edition, sql`next`),
    },
    sql`from (select ${nextToCountIn(p.edition)} as next)`,
  ),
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

export async function readEngagement(
  services: Services,
  settings: EditionRow,
  { days, date }: EngagementQuery,
): Promise<Engagement> {
  const { db, runtime } = services;
  const edition = settings.id;
  const now = runtime.now();
  const progress = await db.first(selectProgress({ edition }));
  const pending = (progress?.nextClosesAt ?? Infinity) <= now;
  if (!progress?.first || !progress.lastCounted) return { days: [], pending };

  // Every day before the next that has a puzzle, or else before today, is known.
  const unknown = progress.next ?? dateAt(now, zoneOfEdition(services, settings));
  const known = Math.max(Date.parse(progress.lastCounted), Date.parse(unknown) - DAY);
  const last = Math.min(known, date ? Date.parse(date) : Infinity);
  const first = Math.max(Date.parse(progress.first), last - (days - 1) * DAY);
  if (last < first) return { days: [], pending };

  const stored = await db.all(
    daysBetween({ edition, from: dateOf(first - MAX_RETURN_DAYS * DAY), to: dateOf(last) }),
  );
  const rows = new Map(stored.map((row) => [Date.parse(row.date), row]));
  const length = (last - first) / DAY + 1;
  return { days: Array.from({ length }, (_, at) => presentDay(rows, first + at * DAY)), pending };
}

// The rows of an edition's calendar. The rules about them are in the console, which knows what has been played.

import { and, between, eq, type SQL, sql } from 'drizzle-orm';
import type { Picture } from '../../../shared/contract/puzzles.ts';
import { assign, insertSelect, valueIn } from '../../platform/db/sql.ts';
import { build, type Params, statement } from '../../platform/db/statement.ts';
import { pathOfPicture } from './lookup.ts';
import { plans } from './tables.ts';
import { isAsSeen, type Seen, seenAs, versionOf } from './versions.ts';

export type Plan = typeof plans.$inferSelect;

type PlanKey = Pick<Plan, 'edition' | 'date'>;

/** The version of a day with no plan. Such a day is not listed, so its version has to be known beforehand. */
export const NO_PLAN = 'none';

function isPlanOf(p: Params<PlanKey>): SQL {
  return sql`${plans.edition} = ${p.edition} and ${plans.date} = ${p.date}`;
}

/** A day with no row is the same as one whose row chooses nothing. */
export function contentOfPlan(plan: Plan | undefined): Omit<Plan, keyof PlanKey> {
  const {
    width = null,
    height = null,
    difficulty = null,
    picture = null,
    tiles = null,
    par = null,
  } = plan ?? {};
  return { width, height, difficulty, picture, tiles, par };
}

export async function versionOfPlan(plan: Plan | undefined): Promise<string> {
  const content = contentOfPlan(plan);
  return Object.values(content).some((value) => value !== null) ? versionOf(content) : NO_PLAN;
}

/** What a write may replace, for an author who saw `version` of a day that now has `plan`. */
export async function seenPlan(version: string | undefined, plan: Plan | undefined): Promise<string | null> {
  return seenAs(
    version === NO_PLAN ? await versionOf(contentOfPlan(undefined)) : version,
    contentOfPlan(plan),
  );
}

/** In a batch, the plan itself must be written last: this holds only until then. */
export function isPlanAsSeen(p: Params<PlanKey & Seen>): SQL {
  const { width, height, difficulty, picture, tiles, par } = plans;
  return sql`exists (
    select 1 from (select 1) left join ${plans} on ${isPlanOf(p)}
    where ${isAsSeen({ width, height, difficulty, picture, tiles, par }, p.seen)})`;
}

/** Both dates are included. */
export const plansBetween = statement((p: Params<{ edition: string; from: string; to: string }>) =>
  build
    .select()
    .from(plans)
    .where(and(eq(plans.edition, p.edition), between(plans.date, p.from, p.to))),
);

/** The picture that a day's plan has at this moment, or null. */
export function plannedPicture(p: Params<PlanKey>): SQL {
  return valueIn(plans.picture, isPlanOf(p));
}

export function putPlan(p: Params<Plan & Seen>, when: SQL): SQL {
  const { width, height, difficulty, picture, tiles, par } = p;
  const content = { width, height, difficulty, picture, tiles, par };
  return insertSelect(
    plans,
    { edition: p.edition, date: p.date, ...content },
    sql`where ${isPlanAsSeen(p)} and ${when} on conflict do update set ${assign(plans, content)}`,
  );
}

export const deletePlan = statement((p: Params<PlanKey & Seen>) =>
  build.delete(plans).where(and(isPlanOf(p), isPlanAsSeen(p))),
);

/** From the JSON that a plan and a puzzle store. */
export function parsePicture(json: string): Picture & { id: string } {
  const { id, alt, caption, credit, link = null, numbers } = JSON.parse(json);
  return { id, url: pathOfPicture(id), alt, caption, credit, link, numbers };
}

// The rows of an edition's calendar. The rules about them are in the studio, which knows what has been drawn.
import { and, between, eq, type SQL, sql } from 'drizzle-orm';
import type { Picture } from '../../shared/contract/puzzles.ts';
import { build, type Params, statement } from '../db/statement.ts';
import { pathOfPicture } from './lookup.ts';
import { plans } from './tables.ts';

export type Plan = typeof plans.$inferSelect;

type PlanKey = Pick<Plan, 'edition' | 'date'>;

function isPlanOf(p: Params<PlanKey>): SQL {
  return sql`${plans.edition} = ${p.edition} and ${plans.date} = ${p.date}`;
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
  return sql`(select picture from ${plans} where ${isPlanOf(p)})`;
}

export function putPlan(p: Params<Plan>, when: SQL): SQL {
  return sql`
    insert or replace into ${plans} (edition, date, width, height, difficulty, picture)
    select ${p.edition}, ${p.date}, ${p.width}, ${p.height}, ${p.difficulty}, ${p.picture} where ${when}`;
}

export const deletePlan = statement((p: Params<PlanKey>) => build.delete(plans).where(isPlanOf(p)));

/** From the JSON that a plan and a puzzle store. */
export function parsePicture(json: string): Picture & { id: string } {
  const { id, alt, caption, credit, link = null, numbers } = JSON.parse(json);
  return { id, url: pathOfPicture(id), alt, caption, credit, link, numbers };
}

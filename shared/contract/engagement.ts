import * as z from 'zod';
import { DIFFICULTIES } from '../engine/difficulty.ts';
import { Day, wholeNumberText } from './fields.ts';

export const EngagementQuery = z.object({
  days: wholeNumberText(1, 366).default(7).meta({ description: 'How many days.' }),
  date: Day.optional().meta({ description: 'The last of them. The latest that is counted by default.' }),
});
export type EngagementQuery = z.infer<typeof EngagementQuery>;

const count = (description: string) => z.int().meta({ description });

export const EngagementDay = z.object({
  date: Day,
  started: count('Players who started or solved a puzzle of the day.'),
  finished: count('Those who finished one before it closed, ranked or not.'),
  finishedUnranked: count('Those who finished one unranked before it closed, as a try with the coach ends.'),
  newPlayers: count('Those who had not played this edition before.'),
  returningPlayers: count('Those who had.'),
  cohort1: count('The `newPlayers` of the day before.'),
  back1: count('Those of `cohort1` who played on this day.'),
  cohort7: count('The `newPlayers` of 7 days before.'),
  back7: count('Those of `cohort7` who played on this day.'),
  cohort30: count('The `newPlayers` of 30 days before.'),
  back30: count('Those of `cohort30` who played on this day.'),
  medians: z
    .array(
      z.object({
        difficulty: z.enum(DIFFICULTIES),
        moveCount: z.number().meta({ description: "Of each player's best ranked solve." }),
        timeMs: z
          .number()
          .nullable()
          .meta({ description: 'Of the timed first solves. Null if there is none.' }),
      }),
    )
    .meta({ description: 'For each puzzle with a ranked solve, easiest first.' }),
});
export type EngagementDay = z.infer<typeof EngagementDay>;

export const Engagement = z
  .object({
    days: z.array(EngagementDay).meta({
      description:
        'Oldest first, with no gap. Days before the first puzzle, or not yet counted, are left out.',
    }),
    pending: z.boolean().meta({ description: 'A day has closed that the hourly job has yet to count.' }),
  })
  .meta({ id: 'Engagement' });
export type Engagement = z.infer<typeof Engagement>;

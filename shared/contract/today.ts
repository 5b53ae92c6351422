import * as z from 'zod';
import { DIFFICULTIES } from '../engine/difficulty.ts';
import { Edition } from './editions.ts';
import { Day, EditionQuery, Instant, Tiles } from './fields.ts';
import { League, LeagueQuery, Membership } from './leagues.ts';
import { PlayerName } from './players.ts';
import { DailyPuzzle } from './puzzles.ts';
import { Finish, LeaguePlace } from './scores.ts';
import { SolvedDay } from './statistics.ts';

export const TodayQuery = z.object({ ...LeagueQuery.shape, ...EditionQuery.shape });
export type TodayQuery = z.infer<typeof TodayQuery>;

export const TodaysPuzzle = z
  .object({
    ...DailyPuzzle.shape,
    tiles: Tiles.optional().meta({ description: 'Absent from a contest, until this player has started it.' }),
  })
  .meta({ id: 'TodaysPuzzle' });
export type TodaysPuzzle = z.infer<typeof TodaysPuzzle>;

export const Result = z
  .object({
    puzzleId: z.string(),
    moveCount: z.int(),
    points: z.int(),
    timeMs: z.int().nullable().meta({ description: 'Of the first solve, which alone is timed.' }),
    rank: z.int().nullable().meta({
      description: 'By moves, at this moment. Null if the player is banned, or the operator hid the solve.',
    }),
    total: z.int(),
    league: LeaguePlace.optional().meta({ description: 'With `league`: the same place there.' }),
  })
  .meta({ id: 'Result' });
export type Result = z.infer<typeof Result>;

const YesterdaysRank = z.object({
  puzzleId: z.string(),
  difficulty: z.enum(DIFFICULTIES),
  moveCount: z.int(),
  rank: z.int(),
  total: z.int(),
  closed: z.boolean().meta({ description: 'No more solves can arrive.' }),
});

const ContestClock = z.object({ startedAt: Instant, deadline: Instant });

const TodaysPlayer = z.object({
  ...PlayerName.shape,
  banned: z.boolean().meta({ description: 'By the operator, or from this edition.' }),
  playOnly: z.boolean().meta({ description: "This request's token can only play." }),
  hasPasskey: z.boolean(),
  streak: z.int().meta({ description: 'Days in a row with a solve or a finish, up to today or yesterday.' }),
  start: ContestClock.optional().meta({
    description: "The player's clock, once they have started today's contest.",
  }),
  yesterdaysContest: z
    .object({ puzzle: DailyPuzzle, ...ContestClock.shape })
    .optional()
    .meta({ description: 'A contest that the player began before midnight, and can still solve in time.' }),
  results: z.array(Result).meta({ description: 'The best solve of each puzzle that was solved today.' }),
  finishes: z.array(Finish).meta({ description: "Of today's puzzles." }),
  week: z
    .array(SolvedDay)
    .meta({ description: 'Those of the last seven days that count for a streak, oldest first.' }),
  yesterday: z
    .array(YesterdaysRank)
    .meta({ description: "The player's rank by moves in each of yesterday's puzzles." }),
  recoveryFingerprint: z.string().optional().meta({
    description:
      'Tells whether a recovery code that you kept still works. It is the first 8 hex digits of the SHA-256 of the present code, in lower case and without hyphens.',
  }),
});

export const Today = z
  .object({
    now: Instant,
    date: Day,
    endsAt: Instant,
    puzzles: z.array(TodaysPuzzle),
    edition: Edition.optional(),
    league: z
      .object({ ...League.shape, membership: Membership })
      .optional()
      .meta({ description: 'The league that was asked for, and whether the player is in it.' }),
    player: z.union([TodaysPlayer, z.null()]).meta({ description: 'Null without a token.' }),
  })
  .meta({ id: 'Today' });
/**
 * Today's puzzles and, with a token, how the player stands in them.
 *
 * @example
 * const today: Today = await client.getToday();
 * today.puzzles.length; // => 3
 */
export type Today = z.infer<typeof Today>;

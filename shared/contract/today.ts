import { z } from 'zod';
import { Day, Instant } from './fields.ts';
import { League } from './leagues.ts';
import { PlayerName } from './players.ts';
import { DailyPuzzle } from './puzzles.ts';
import { LeaguePlace } from './scores.ts';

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

const TodaysPlayer = z.object({
  ...PlayerName.shape,
  banned: z.boolean(),
  streak: z.int().meta({ description: 'Days in a row with a solve, up to today or yesterday.' }),
  results: z.array(Result).meta({ description: 'The best solve of each puzzle that was solved today.' }),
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
    puzzles: z.array(DailyPuzzle),
    league: League.optional().meta({ description: 'The league that was asked for.' }),
    player: z.union([TodaysPlayer, z.null()]).meta({ description: 'Null without a token.' }),
  })
  .meta({ id: 'Today' });
export type Today = z.infer<typeof Today>;

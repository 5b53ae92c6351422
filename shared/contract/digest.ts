import * as z from 'zod';
import { Day, EditionQuery } from './fields.ts';
import { League, LeagueQuery } from './leagues.ts';
import { PlayerName } from './players.ts';
import { DailyPuzzle } from './puzzles.ts';
import { Entry } from './rankings.ts';

export const FeedQuery = z.object({
  ...EditionQuery.shape,
  ...LeagueQuery.shape,
  key: z.string().trim().max(64).optional().meta({
    description:
      "The `feedKey` of the edition's settings. With it, the feed has the host's names for its readers.",
  }),
});

export const DigestQuery = z.object({
  date: Day.optional().meta({ description: 'A day that has closed. The latest by default.' }),
  ...EditionQuery.shape,
  ...LeagueQuery.shape,
});
export type DigestQuery = z.infer<typeof DigestQuery>;

export const DigestPuzzle = z.object({
  ...DailyPuzzle.pick({ id: true, difficulty: true, width: true, height: true, optimal: true, picture: true })
    .shape,
  total: z.int().meta({ description: 'Players ranked.' }),
  leaders: z.array(Entry).meta({ description: 'The first entries of its ranking by moves.' }),
  drawWinner: z.union([PlayerName, z.null()]).optional().meta({
    description: "Of a contest, but not in a league's digest. Null if nobody can win the draw.",
  }),
});
export type DigestPuzzle = z.infer<typeof DigestPuzzle>;

export const Digest = z
  .object({
    date: Day,
    closesAt: DailyPuzzle.shape.closesAt.meta({ description: 'When the day closed.' }),
    edition: z
      .object({ id: z.string(), title: z.string() })
      .optional()
      .meta({ description: 'Absent for the main puzzles.' }),
    league: League.optional(),
    puzzles: z.array(DigestPuzzle).meta({ description: 'Easiest first.' }),
  })
  .meta({ id: 'Digest' });
export type Digest = z.infer<typeof Digest>;

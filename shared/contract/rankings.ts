import * as z from 'zod';
import { Day, DifficultyWord, EditionQuery, Id, Next, PageQuery, word } from './fields.ts';
import { LeagueQuery } from './leagues.ts';
import { PlayerName } from './players.ts';

export const PERIODS = ['daily', 'weekly', 'monthly', 'all-time'] as const;
/**
 * The span of time that a ranking covers.
 *
 * @example
 * const period: Period = 'all-time';
 */
export type Period = (typeof PERIODS)[number];

export const PeriodQuery = z.object({
  date: Day.optional().meta({ description: 'A day in the period. Today by default.' }),
  ...LeagueQuery.shape,
  ...EditionQuery.shape,
  ...PageQuery.shape,
  around: Id.optional().meta({ description: "A player's id: the page has them in its middle, and as `me`." }),
  player: Id.optional().meta({
    description: "A player's id: the page begins where it would, and has them as `me`.",
  }),
});

export const DailyRankingQuery = z.object({
  difficulty: DifficultyWord.default('normal'),
  by: word(['moves', 'time']).default('moves'),
  ...PeriodQuery.shape,
});
/**
 * Which ranking of a period to read, and which page of it.
 *
 * @example
 * const query: RankingQuery = { difficulty: 'hard', by: 'time', limit: 5 };
 */
export type RankingQuery = Partial<z.infer<typeof DailyRankingQuery>>;

export const LeagueCsvParam = z.object({ id: Id, period: word(PERIODS) });

export const LeagueCsvQuery = DailyRankingQuery.pick({
  difficulty: true,
  by: true,
  date: true,
  edition: true,
});
export type LeagueCsvQuery = Partial<z.infer<typeof LeagueCsvQuery>>;

export const Entry = z
  .object({
    rank: z.int().meta({
      description: "Equal results share a rank: 1, 2, 2, 4. A contest's ranking by moves has no ties.",
    }),
    player: PlayerName,
    moveCount: z.int().optional().meta({ description: 'In a daily ranking by moves.' }),
    perfect: z.literal(true).optional().meta({ description: 'No shorter solution exists.' }),
    timeMs: z
      .int()
      .optional()
      .meta({ description: "In a daily ranking by time, and in a contest's by moves." }),
    points: z.int().optional().meta({ description: 'In the other rankings.' }),
  })
  .meta({ id: 'Entry' });
/**
 * One player's line in a ranking.
 *
 * @example
 * const leader: RankingEntry | undefined = (await client.getRanking('weekly')).entries[0];
 */
export type Entry = z.infer<typeof Entry>;

export const Page = z
  .object({
    ranking: z.string().meta({
      description: 'The puzzle or period: `2026-12-25-normal`, `2026-W52`, `2026-12` or `all-time`.',
    }),
    entries: z.array(Entry),
    total: z.int(),
    first: z.boolean().meta({ description: 'Whether the page begins at the top of the ranking.' }),
    next: Next,
    closed: z.boolean().meta({ description: 'No more solves can arrive. A moderator may still remove one.' }),
    me: z
      .union([Entry, z.null()])
      .optional()
      .meta({ description: "With `around` or `player`: that player's entry, or null." }),
  })
  .meta({ id: 'Page' });
/**
 * A page of a ranking. Pass its `next` as `cursor` for the following one.
 *
 * @example
 * const page: RankingPage = await client.getRanking('daily', { limit: 10 });
 */
export type Page = z.infer<typeof Page>;

import * as z from 'zod';
import { DIFFICULTIES } from '../engine/difficulty.ts';
import { Day, DifficultyWord, EditionQuery, Id, Next, PageQuery } from './fields.ts';
import { LeagueQuery } from './leagues.ts';
import { PlayerName } from './players.ts';
import { DailyPuzzle } from './puzzles.ts';
import { PastRace } from './races.ts';
import { AmongQuery, Entry } from './rankings.ts';

const Best = z
  .object({ moveCount: z.int().nullable(), timeMs: z.int().nullable() })
  .meta({ description: 'Two records, which may be those of two solves.' });

export const SolvedDay = z
  .object({
    date: Day,
    ranked: z.boolean().meta({ description: 'False if it has only an unranked finish.' }),
  })
  .meta({ id: 'SolvedDay' });
export type SolvedDay = z.infer<typeof SolvedDay>;

export const PlayerStatsQuery = z.object({ ...EditionQuery.shape, ...PageQuery.shape });
export type PlayerStatsQuery = z.infer<typeof PlayerStatsQuery>;

export const PlayerStats = z
  .object({
    ...PlayerName.shape,
    solved: z.int().meta({ description: 'Daily puzzles with a ranked solve.' }),
    rating: z
      .number()
      .nullable()
      .meta({ description: 'As in the ranking by rating. Null before the fifth solve.' }),
    currentStreak: z
      .int()
      .meta({ description: 'Days in a row, up to today or yesterday. A day with no puzzle is passed over.' }),
    longestStreak: z.int(),
    calendar: z
      .array(SolvedDay)
      .meta({ description: 'The days of the last year that count for a streak, oldest first.' }),
    bests: z.object({ easy: Best, normal: Best, hard: Best }),
    history: z
      .array(
        z.object({
          puzzleId: z.string(),
          date: Day,
          difficulty: z.enum(DIFFICULTIES),
          moveCount: z.int(),
          timeMs: z.int().nullable().meta({ description: 'Of the first solve, which may not be the best.' }),
          points: z.int(),
        }),
      )
      .meta({ description: 'The best solve of each puzzle, newest first.' }),
    next: Next,
    races: z.array(PastRace).meta({ description: 'The latest five. `/rooms/races` has them all.' }),
  })
  .meta({ id: 'PlayerStats' });
export type PlayerStats = z.infer<typeof PlayerStats>;

export const PuzzleStatsQuery = z.object({
  player: Id.optional().meta({ description: "A player's id, for `betterThan`." }),
  ...LeagueQuery.shape,
  ...AmongQuery.shape,
});
export type PuzzleStatsQuery = z.infer<typeof PuzzleStatsQuery>;

export const PuzzleStats = z
  .object({
    puzzleId: z.string(),
    total: z.int(),
    distribution: z
      .array(z.object({ moveCount: z.int(), players: z.int() }))
      .meta({ description: "How many players' best solves have each length, up to 511 moves." }),
    longer: z.int().meta({ description: 'Players whose best solve is longer still.' }),
    betterThan: z.int().nullable().meta({
      description: 'The percentage of the other players who took more moves than `player`, rounded down.',
    }),
  })
  .meta({ id: 'PuzzleStats' });
export type PuzzleStats = z.infer<typeof PuzzleStats>;

export const ArchiveQuery = z.object({
  difficulty: DifficultyWord.optional(),
  ...AmongQuery.shape,
  ...EditionQuery.shape,
  ...PageQuery.shape,
});
export type ArchiveQuery = Partial<z.infer<typeof ArchiveQuery>>;

export const Archive = z
  .object({
    puzzles: z.array(
      z.object({
        ...DailyPuzzle.shape,
        total: z.int().meta({ description: 'Players ranked.' }),
        leaders: z.array(Entry).meta({ description: 'The first three of its ranking by moves.' }),
      }),
    ),
    next: Next,
  })
  .meta({ id: 'Archive' });
export type Archive = z.infer<typeof Archive>;

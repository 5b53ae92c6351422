import * as z from 'zod';
import { MAX_SIDE, MIN_SIDE } from '../engine/board.ts';
import { DIFFICULTIES } from '../engine/difficulty.ts';
import { SCRAMBLE_KINDS } from '../engine/scramble.ts';
import {
  Day,
  DifficultyWord,
  EditionQuery,
  Id,
  Instant,
  moveFields,
  Side,
  Tiles,
  tilesUpTo,
  wholeNumberText,
  word,
} from './fields.ts';

export const Optimal = z
  .int()
  .nullable()
  .meta({ description: "The length of the puzzle's shortest solution. Null until it is known." });

export const Picture = z
  .object({
    url: z.string().meta({ description: "A path on the Worker's origin." }),
    alt: z.string(),
    caption: z.string(),
    credit: z.string(),
    link: z.string().nullable().meta({ description: 'An `http` or `https` address.' }),
    numbers: z.boolean().meta({ description: 'Whether the tiles show their numbers at first.' }),
  })
  .meta({ id: 'Picture' });
export type Picture = z.infer<typeof Picture>;

const ContestRules = z.object({
  timeLimitSeconds: z.int().meta({ description: "From a player's start to their solve." }),
  drawHash: z.string().meta({ description: "The SHA-256 of the draw's secret, in hex." }),
});

export const DailyPuzzle = z
  .object({
    id: z.string().meta({ example: '2026-12-25-normal' }),
    edition: z.string().optional().meta({ description: 'Absent from a main puzzle.' }),
    picture: Picture.optional(),
    contest: ContestRules.optional().meta({ description: 'Present if the puzzle is a contest.' }),
    date: Day,
    difficulty: z.enum(DIFFICULTIES),
    width: z.int(),
    height: z.int(),
    tiles: Tiles,
    par: z.int().meta({ description: 'A solve in this many moves, or fewer, earns the full 100 points.' }),
    optimal: Optimal,
    endsAt: Instant.meta({ description: 'Midnight: no start after this.' }),
    closesAt: Instant.meta({ description: 'A player who started in time may submit until this.' }),
    closed: z.boolean(),
    seed: z.string().optional().meta({
      description:
        "Once closed, unless the board is an editor's own. It gives the same tiles in practice, for an edition with the kind `graded`.",
    }),
    solution: z
      .string()
      .optional()
      .meta({ description: 'Once closed, in blank notation: a shortest one, unless `optimal` is null.' }),
  })
  .meta({ id: 'Puzzle' });
/**
 * A day's ranked puzzle. It is also a `Board`.
 *
 * @example
 * const puzzle: DailyPuzzle = await client.getDailyPuzzle({ difficulty: 'easy' });
 */
export type DailyPuzzle = z.infer<typeof DailyPuzzle>;

export const PuzzleParam = z.object({ id: Id.meta({ example: '2026-12-25-normal' }) });

export const DailyQuery = z.object({
  difficulty: DifficultyWord.default('normal').meta({
    description: 'An edition has one puzzle a day, and ignores it.',
  }),
  ...EditionQuery.shape,
  date: Day.optional().meta({ description: 'Today by default.' }),
});
export type DailyQuery = Partial<z.infer<typeof DailyQuery>>;

export const PracticeQuery = z.object({
  seed: z.string().optional().meta({ description: 'Any text. Random by default.' }),
  width: wholeNumberText(MIN_SIDE, MAX_SIDE).default(4),
  height: wholeNumberText(MIN_SIDE, MAX_SIDE).default(4),
  difficulty: DifficultyWord.default('normal'),
  kind: word(SCRAMBLE_KINDS).default('walk').meta({
    description:
      '`walk` is the scramble of the daily puzzles. `graded` has levels that differ on every size.',
  }),
});
export type PracticeQuery = Partial<z.infer<typeof PracticeQuery>>;

export const PracticePuzzle = z
  .object({ seed: z.string(), width: z.int(), height: z.int(), tiles: Tiles })
  .meta({ id: 'PracticePuzzle' });
/**
 * An unranked board, with the seed that gives it again.
 *
 * @example
 * const puzzle: PracticePuzzle = await client.getPracticePuzzle({ width: 3, height: 3 });
 */
export type PracticePuzzle = z.infer<typeof PracticePuzzle>;

export const Board = z.object({ width: z.int(), height: z.int(), tiles: Tiles }).meta({ id: 'Board' });

export const VerifyRequest = z.object({
  board: z.object({
    width: Side.meta({ example: 3 }),
    height: Side.meta({ example: 3 }),
    tiles: tilesUpTo(MAX_SIDE),
  }),
  ...moveFields,
});

export const Verified = z.object({ solved: z.literal(true), moveCount: z.int() }).meta({ id: 'Verified' });
export type Verified = z.infer<typeof Verified>;

export const Time = z.object({ now: Instant }).meta({ id: 'Time' });
export type Time = z.infer<typeof Time>;

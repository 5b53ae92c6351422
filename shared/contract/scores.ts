import * as z from 'zod';
import { Id, Instant, moveFields, Tiles, wholeNumberText } from './fields.ts';
import { Membership } from './leagues.ts';
import { PlayerName } from './players.ts';
import { Board, Optimal, PuzzleParam } from './puzzles.ts';

export const Start = z
  .object({
    startedAt: Instant.meta({ description: 'The same on every call.' }),
    now: Instant,
    tiles: Tiles.optional().meta({ description: 'In a contest, which shows them to nobody before.' }),
    deadline: Instant.optional().meta({ description: 'In a contest: a later solve is not ranked.' }),
  })
  .meta({ id: 'Start' });
export type Start = z.infer<typeof Start>;

export const StartQuery = z.object({
  lateMs: wholeNumberText(0, Number.MAX_SAFE_INTEGER).optional().meta({
    description:
      'For a start that is sent late, such as a retry: how long ago the player began. The clock starts that much earlier, but not before the day did. A contest ignores it.',
  }),
});
export type StartQuery = z.infer<typeof StartQuery>;

export const ScoreRequest = z.object({
  ...moveFields,
  league: Id.nullish().meta({
    description: "A league's id, to join it. A solve counts in all of its player's leagues.",
  }),
});
export type ScoreRequest = z.infer<typeof ScoreRequest>;

export const UNTIMED_REASONS = ['not_started', 'too_fast', 'retry'] as const;

export const PlaceAmongPeople = z.object({ rank: z.int(), total: z.int() }).nullable().meta({
  description:
    'The same place among people. Null for a player who is set apart, or not ranked. In a contest it is always the place among everyone.',
});

export const Rating = z.number().nullable().meta({
  description: 'The average points of the last 20 first solves, to one decimal. Null before the fifth.',
});

export const SetApart = z
  .boolean()
  .meta({ description: 'The player is left out of rankings among people. Nobody else is told.' });

/** What there is to say about a player's best solve of a puzzle. */
export const storyFields = {
  retried: z.boolean().meta({ description: "The best solve is not the player's first." }),
  splits: z.array(z.int()).meta({
    description:
      "The best solve's moves in each stage: each row until it was finished for good, and then the last two rows together. Empty once `KEEP_DAYS` has removed the moves.",
  }),
};

/** What a result has beside its rank. */
export const resultFields = {
  people: PlaceAmongPeople,
  betterThan: z.int().nullable().meta({
    description:
      'The percentage of the other people who took more moves, rounded down. Null with `people`, or with nobody else.',
  }),
  ...storyFields,
  challenge: z.string().meta({ description: 'A code to share, for `GET /challenges/{code}`.' }),
};

export const LeaguePlace = z.object({
  id: z.string(),
  membership: Membership,
  rank: z.int().nullable(),
  total: z.int(),
  people: PlaceAmongPeople,
});
export type LeaguePlace = z.infer<typeof LeaguePlace>;

export const Score = z
  .object({
    puzzleId: z.string(),
    moveCount: z.int(),
    timeMs: z.int().nullable().meta({
      description: "From the player's first start to their first solve, in whole tenths of a second.",
    }),
    untimedReason: z.enum(UNTIMED_REASONS).nullable(),
    points: z.int(),
    optimal: Optimal,
    best: z.object({ moveCount: z.int(), points: z.int() }),
    rank: z.int().nullable().meta({
      description:
        "The place of the player's best in the daily ranking by moves. Null if the operator hid it.",
    }),
    total: z.int(),
    ...resultFields,
    rating: Rating,
    setApart: SetApart,
    league: LeaguePlace.optional().meta({
      description:
        'With `league`: the same place there. The solve counts outside it even if the player was removed.',
    }),
  })
  .meta({ id: 'Score' });
/**
 * The server's answer to a solve that it has replayed.
 *
 * @example
 * const puzzle = await client.getDailyPuzzle({ edition: 'mini' });
 * const found = solve(puzzle);
 * const score: Score = await client.submitScore(puzzle.id, { moves: found.ok ? found.value.moves : [] });
 * score.points; // => 100
 */
export type Score = z.infer<typeof Score>;

export const FinishRequest = z.object(moveFields);
export type FinishRequest = z.infer<typeof FinishRequest>;

export const Finish = z
  .object({ puzzleId: z.string(), moveCount: z.int() })
  .meta({ id: 'Finish', description: "A player's first unranked solve of a puzzle." });
export type Finish = z.infer<typeof Finish>;

export const SolveParam = z.object({ ...PuzzleParam.shape, playerId: Id });

export const Solve = z
  .object({
    puzzleId: z.string(),
    player: PlayerName,
    board: Board,
    moves: z.string().meta({ description: 'In blank notation, a letter each.' }),
    moveCount: z.int(),
    timeMs: z.int().nullable(),
    points: z.int(),
  })
  .meta({ id: 'Solve' });
export type Solve = z.infer<typeof Solve>;

export const OwnSolve = z
  .object({ ...Solve.shape, retried: resultFields.retried, challenge: resultFields.challenge })
  .meta({ id: 'OwnSolve' });
export type OwnSolve = z.infer<typeof OwnSolve>;

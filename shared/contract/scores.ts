import { z } from 'zod';
import { Instant, moveFields } from './fields.ts';

export const Start = z
  .object({ startedAt: Instant.meta({ description: 'The same on every call.' }), now: Instant })
  .meta({ id: 'Start' });
export type Start = z.infer<typeof Start>;

export const ScoreRequest = z.object(moveFields);
export type ScoreRequest = z.infer<typeof ScoreRequest>;

export const UNTIMED_REASONS = ['not_started', 'too_fast', 'retry'] as const;

export const Score = z
  .object({
    puzzleId: z.string(),
    moveCount: z.int(),
    timeMs: z.int().nullable().meta({
      description: "From the player's first start to their first solve, in whole tenths of a second.",
    }),
    untimedReason: z.enum(UNTIMED_REASONS).nullable(),
    points: z.int(),
    best: z.object({ moveCount: z.int(), points: z.int() }),
    rank: z.int().nullable().meta({
      description:
        "The place of the player's best in the daily ranking by moves. Null if the operator hid it.",
    }),
    total: z.int(),
  })
  .meta({ id: 'Score' });
export type Score = z.infer<typeof Score>;

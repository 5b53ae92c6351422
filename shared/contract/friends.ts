import * as z from 'zod';
import { Id, Tiles } from './fields.ts';
import { PlayerName } from './players.ts';
import { DailyPuzzle } from './puzzles.ts';
import { storyFields } from './scores.ts';

const Code = z
  .string()
  .trim()
  .min(1, 'must not be empty')
  .max(300)
  .meta({ description: "A result's `challenge`." });

export const ChallengeParam = z.object({ code: Code });

export const Challenge = z
  .object({
    player: PlayerName,
    puzzle: z.object({
      ...DailyPuzzle.omit({ seed: true, solution: true }).shape,
      tiles: Tiles.optional().meta({ description: 'Absent from a contest.' }),
    }),
    result: z
      .object({
        moveCount: z.int(),
        timeMs: z.int().nullable().meta({ description: 'Null unless this is a timed first solve.' }),
        ...storyFields,
      })
      .meta({ description: "The player's best at this moment." }),
  })
  .meta({ id: 'Challenge' });
/**
 * A shared result, for someone else to beat.
 *
 * @example
 * const moves = (challenge: Challenge): number => challenge.result.moveCount;
 */
export type Challenge = z.infer<typeof Challenge>;

export const FriendRequest = z.object({ challenge: Code });

export const FriendParam = z.object({ playerId: Id });

export const Friends = z.object({ friends: z.array(PlayerName) }).meta({ id: 'Friends' });
export type Friends = z.infer<typeof Friends>;

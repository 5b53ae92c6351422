import * as z from 'zod';
import { StoredScore } from './admin.ts';
import { Day, DifficultyWord, Next, PageQuery, word } from './fields.ts';
import { PlayerName } from './players.ts';
import { Board } from './puzzles.ts';
import { Entry } from './rankings.ts';

export const LeadersQuery = z.object({
  date: Day.optional().meta({ description: 'Today by default.' }),
  difficulty: DifficultyWord.default('normal'),
  list: word(['moves', 'time', 'hidden'])
    .default('moves')
    .meta({ description: 'The ranking by moves or by time, or the hidden scores, shortest first.' }),
  ...PageQuery.shape,
});
export type LeadersQuery = z.infer<typeof LeadersQuery>;

const AssessedScore = StoredScore.pick({
  id: true,
  moveCount: true,
  timeMs: true,
  moves: true,
  repeated: true,
}).extend({
  firstSentBy: z.union([PlayerName, z.null()]).meta({
    description: 'Who sent these moves first. Null if they are no repeat, or that player is erased.',
  }),
  machineLike: z.boolean().meta({ description: 'Advice for a moderator, and no proof.' }),
  reasons: z.array(z.string()).meta({ description: 'Why it is machine-like, in English sentences.' }),
});
export type AssessedScore = z.infer<typeof AssessedScore>;

const Leader = Entry.pick({ player: true, moveCount: true, timeMs: true }).extend({
  rank: z.int().nullable().meta({ description: 'Null for a hidden score.' }),
  score: AssessedScore.nullable().meta({ description: 'Null if it has just been hidden or erased.' }),
});
export type Leader = z.infer<typeof Leader>;

export const Leaders = z
  .object({
    date: Day,
    board: z
      .union([Board, z.null()])
      .meta({ description: 'Null while a contest is open, and if the day has no puzzle.' }),
    tooEasy: z.boolean().meta({ description: 'The board is so easy that no solve is called machine-like.' }),
    leaders: z.array(Leader).meta({ description: 'There may be fewer than `limit`, and still a `next`.' }),
    next: Next,
  })
  .meta({ id: 'Leaders' });
export type Leaders = z.infer<typeof Leaders>;

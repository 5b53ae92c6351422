import * as z from 'zod';
import { DIFFICULTIES } from '../engine/difficulty.ts';
import { Day, Flag, Id, Instant, Next, PageQuery, word } from './fields.ts';
import { LeagueQuery } from './leagues.ts';
import { Name, PlayerName } from './players.ts';
import { LeagueCsvQuery, PERIODS } from './rankings.ts';

/** No index can find the middle of a name, so one request looks through this many players. */
export const PLAYERS_IN_A_SEARCH = 5000;

export const PlayerSearch = z.object({
  q: z.string().trim().max(255).default('').meta({
    description:
      "A player's id, a part of their name, or in an edition a reader's `sub`. Without it, an edition lists its banned players.",
  }),
  banned: Flag.optional().meta({
    description:
      'With `true`, it lists the banned players instead. An edition lists those who are banned from it alone.',
  }),
  setApart: Flag.optional().meta({
    description:
      'With `true`, it lists the players who are set apart instead. An edition lists only its vouched readers.',
  }),
  match: word(['start', 'anywhere'])
    .default('start')
    .meta({
      description: `Where in the name \`q\` may be. With \`anywhere\`, it may also be a reader's whole \`ref\`, and an edition also finds those whom it does not vouch for. A request then looks through ${PLAYERS_IN_A_SEARCH} players, in an edition only its own, so a page may be short or empty and still have a \`next\`.`,
    }),
  ...PageQuery.shape,
});

export type PlayerSearch = z.infer<typeof PlayerSearch>;

export const PlayerChange = z
  .object({
    name: Name.optional().meta({ description: 'Up to 24 characters, or 64 for a vouched reader.' }),
    nameLocked: z.boolean().optional().meta({
      description:
        "Whether the name in a vouched reader's tokens is ignored. With `name`, it is true by default. After false, their next start or solve stores the host's name.",
    }),
    banned: z.boolean().optional(),
    setApart: z.boolean().nullish().meta({
      description:
        'Sets the player apart or brings them back, whatever they play later. Null leaves it to their solves again.',
    }),
  })
  .refine(
    (change) => Object.values(change).some((value) => value !== undefined),
    'needs "name", "nameLocked", "banned" or "setApart"',
  );
export type PlayerChange = z.infer<typeof PlayerChange>;

export const StoredScore = z
  .object({
    id: z.string(),
    puzzleId: z.string(),
    edition: z.string().nullable().meta({ description: 'Null for a main puzzle.' }),
    date: Day,
    difficulty: z.enum(DIFFICULTIES),
    moveCount: z.int(),
    timeMs: z.int().nullable(),
    moves: z.string().meta({
      description:
        'Empty while a contest is open, as moves give its tiles away, and once `KEEP_DAYS` has removed them.',
    }),
    hidden: z.boolean(),
    createdAt: Instant,
    repeated: z.boolean().meta({
      description:
        'Another player has the same move list, once loops are cut, and it is too long for both to have found it.',
    }),
  })
  .meta({ id: 'StoredScore' });
export type StoredScore = z.infer<typeof StoredScore>;

export const ScoreChange = z.object({ hidden: z.boolean() });

export const Repeats = z
  .object({
    repeats: z.array(
      z.object({
        moveCount: z.int().meta({ description: 'Of the shortest list. The others differ from it by loops.' }),
        total: z.int(),
        players: z.array(PlayerName).meta({ description: 'The first ten to send this list, in order.' }),
      }),
    ),
    next: Next,
  })
  .meta({ id: 'Repeats' });
export type Repeats = z.infer<typeof Repeats>;

const Share = z.object({ used: z.int(), limit: z.int() });

const FullOn = Day.nullable().meta({
  description: 'When the database will be full. Null if that is more than ten years away.',
});

const Storage = z
  .object({
    plan: z.enum(['free', 'paid']).meta({ description: 'As `WORKERS_PLAN` says.' }),
    limit: z.int().meta({ description: 'The bytes that a database holds on that plan.' }),
    state: z
      .enum(['ok', 'low', 'full'])
      .meta({ description: '`low` while there is a warning about storage.' }),
    keepDays: z.int().nullable(),
    writesADay: z.int(),
    bytesADay: z.int(),
    fullOn: FullOn,
    advice: z.object({ keepDays: z.int().nullable(), writesADay: z.int(), fullOn: FullOn }).nullable(),
  })
  .meta({
    description:
      'A forecast from the busier of today and yesterday, and settings that would make the database last longer.',
  });

export const UsageQuery = z.object({ date: Day.optional().meta({ description: 'Today by default.' }) });

export const Usage = z
  .object({
    date: Day,
    counts: z.object({
      newPlayers: z.int(),
      starts: z.int(),
      solves: z.int(),
      improvements: z.int(),
      leagueSolves: z.int(),
    }),
    freePlan: z
      .object({ requests: Share, rowsRead: Share, rowsWritten: Share, databaseBytes: Share })
      .meta({ description: "The database's size is exact. The rest is estimated from the counts." }),
    storage: Storage,
    upkeepFinishedAt: Instant.nullable().meta({
      description: 'When the hourly job last finished with no error.',
    }),
  })
  .meta({ id: 'Usage' });
export type Usage = z.infer<typeof Usage>;

export const PeriodParam = z.object({ period: word(PERIODS) });

export const CsvQuery = LeagueCsvQuery.extend(LeagueQuery.shape);

export const MessageSearch = z
  .object({ game: Id.optional(), player: Id.optional(), ...PageQuery.shape })
  .refine(({ game, player }) => !game !== !player, {
    path: ['game'],
    message: 'or "player" is needed, not both',
  });

export const FoundMessages = z
  .object({
    messages: z.array(
      z.object({
        id: z.string(),
        gameId: z.string(),
        player: PlayerName,
        kind: z.enum(['chat', 'team_chat', 'turn_comment', 'offer_comment']),
        text: z.string(),
        sentAt: Instant,
      }),
    ),
    next: Next,
  })
  .meta({ id: 'FoundMessages' });
export type FoundMessages = z.infer<typeof FoundMessages>;

export const MessageParam = z.object({ id: Id, messageId: Id });

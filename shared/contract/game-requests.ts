// What the routes of team games take.
import * as z from 'zod';
import {
  DifficultyWord,
  Id,
  moveFields,
  PageQuery,
  Side,
  wholeNumber,
  wholeNumberText,
  word,
} from './fields.ts';
import { MAX_HANDICAP, MAX_MOVES_PER_TURN, MAX_PLAYERS, MIN_PLAYERS } from './game-limits.ts';
import { AUDIENCES, GAME_TYPES, MISSED_TURN_RULES } from './games.ts';

/** Normalising a long text can take seconds. */
const MAX_SIZES_TEXT_LENGTH = 64;
const DAY_SECONDS = 86_400;
/** The highest minimum of solved puzzles that an offer can set. */
export const MAX_REQUIRED_SOLVES = 1000;

/** Checks a list's length before its items, so that a huge one costs nothing. */
function shortList<Item extends z.ZodType>(item: Item, most: number): z.ZodType<z.output<Item>[]> {
  return z.preprocess(
    (list) => (Array.isArray(list) ? list.slice(0, most + 1) : list),
    z.array(item).max(most, `must hold at most ${most} items`),
  );
}

/** People write teams as "2:2" or "3 v 4", and a Zen game as its number of players. */
function readSizes(sizes: unknown): unknown {
  if (typeof sizes === 'number') return [sizes];
  const written =
    typeof sizes === 'string' &&
    sizes.length <= MAX_SIZES_TEXT_LENGTH &&
    /^\s*(\d+)(?:[^\d.]{1,5}(\d+))?\s*$/.exec(sizes.normalize('NFKC'));
  return written ? written.slice(1).filter(Boolean).map(Number) : sizes;
}

const Text = z.string().meta({ description: 'Up to 280 characters.' });

export const GameRequest = z
  .object({
    type: word(GAME_TYPES).optional().meta({ description: 'By default, what `teamSizes` implies.' }),
    teamSizes: z
      .preprocess(readSizes, shortList(wholeNumber(1, MAX_PLAYERS), 2))
      .refine((sizes) => {
        const players = sizes.reduce((sum, size) => sum + size, 0);
        return players >= MIN_PLAYERS && players <= MAX_PLAYERS;
      }, `must add up to between ${MIN_PLAYERS} and ${MAX_PLAYERS} players`)
      .meta({ description: 'Two sizes, or one for Zen. "2:2" is read too.', example: [2, 2] }),
    width: Side.default(4),
    height: Side.default(4),
    difficulty: DifficultyWord.default('normal'),
    movesPerTurn: wholeNumber(1, MAX_MOVES_PER_TURN).default(5),
    turnSeconds: wholeNumber(30, 7 * DAY_SECONDS).default(DAY_SECONDS),
    onMissedTurn: word(MISSED_TURN_RULES).default('skip'),
  })
  .refine(({ type, teamSizes }) => !type || (type === 'zen') === (teamSizes.length === 1), {
    path: ['teamSizes'],
    message: 'must hold one size for a Zen game, and two for a team game',
  });
export type GameRequest = Partial<z.infer<typeof GameRequest>> & { teamSizes: number[] };

export const GameChange = z
  .object({
    teams: shortList(shortList(Id.nullable(), MAX_PLAYERS), 2).optional().meta({
      description:
        "Each team in playing order: the ids of players and of those invited, links' codes, and null for an empty slot.",
    }),
    handicap: z.object({ team: wholeNumber(1, 2), moves: wholeNumber(0, MAX_HANDICAP) }).optional(),
  })
  .refine(({ teams, handicap }) => teams || handicap, 'needs "teams" or "handicap"');
export type GameChange = z.infer<typeof GameChange>;

export const SlotParam = z.object({ id: Id, slot: wholeNumberText(1, MAX_PLAYERS) });

export const GamePlayerParam = z.object({ id: Id, playerId: Id });

export const InvitationRequest = z.object({
  playerId: Id.nullish().meta({ description: 'With none, the invitation is a link.' }),
});

export const LinkCode = z.object({
  code: z.string().max(64).optional().meta({ description: 'From an invitation link.' }),
});

export const OfferRequest = z
  .object({
    slots: wholeNumber(1, MAX_PLAYERS - 1),
    minRating: wholeNumber(0, 100).default(0),
    maxRating: wholeNumber(0, 100).default(100),
    minSolved: wholeNumber(0, MAX_REQUIRED_SOLVES).default(0),
    comment: Text.nullish(),
  })
  .refine(({ minRating, maxRating }) => minRating <= maxRating, {
    path: ['maxRating'],
    message: 'must not be below "minRating"',
  });
export type OfferRequest = Partial<z.infer<typeof OfferRequest>> & { slots: number };

export const TurnRequest = z.object({
  number: z
    .int()
    .meta({ description: "The game's `turn.number`, so that a turn is played once.", example: 1 }),
  moves: moveFields.moves.meta({
    ...moveFields.moves.meta(),
    description: 'From one move up to `movesPerTurn`, written as for a score.',
  }),
  notation: moveFields.notation,
  comment: Text.nullish(),
});
export type TurnRequest = z.infer<typeof TurnRequest>;

export const MessageRequest = z.object({ text: Text, to: word(AUDIENCES).default('everyone') });
export type MessageRequest = Partial<z.infer<typeof MessageRequest>> & { text: string };

export const GamesQuery = z.object({
  list: word(['waiting', 'running', 'finished'])
    .default('waiting')
    .meta({ description: '`waiting` is the waiting room: games with an open offer.' }),
  type: word(GAME_TYPES).optional(),
  ...PageQuery.shape,
});
export type GamesQuery = Partial<z.infer<typeof GamesQuery>>;

export const ReadRequest = z.object({
  until: z.iso
    .datetime({ offset: true, error: 'must be an instant, written like 2026-12-25T09:30:00Z' })
    .optional()
    .meta({ description: 'The `createdAt` of the newest notice that was shown. By default, all.' }),
});

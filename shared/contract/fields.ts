import * as z from 'zod';
import { MAX_SIDE, MIN_SIDE } from '../engine/board.ts';
import { DIFFICULTIES } from '../engine/difficulty.ts';
import { MAX_MOVES, type MoveInput, NOTATIONS } from '../engine/notation.ts';

/** One of a few words, read in any letter case. */
export function word<const Words extends readonly [string, ...string[]]>(words: Words) {
  return z.preprocess(
    (value) => (typeof value === 'string' ? value.trim().toLowerCase() : value),
    z.enum(words, `must be one of ${words.join(', ')}`),
  );
}

export function wholeNumber(min: number, max: number) {
  const message = `must be a whole number from ${min} to ${max}`;
  return z.int(message).min(min, message).max(max, message);
}

/** A whole number in a query string. */
export function wholeNumberText(min: number, max: number) {
  return z.preprocess(
    (value) => (typeof value === 'string' && /^\s*\d+\s*$/.test(value) ? Number(value) : value),
    wholeNumber(min, max),
  );
}

/** Ids are lower case, and are read in any case. */
export const Id = z
  .string()
  .trim()
  .toLowerCase()
  .min(1, 'must not be empty')
  .max(64, 'is too long for an id');

export const IdParam = z.object({ id: Id });

export const EditionQuery = z.object({
  edition: Id.optional().meta({
    description: "An edition's id, such as `mini`. The main puzzles by default.",
  }),
});
export type EditionQuery = z.infer<typeof EditionQuery>;

export const Instant = z.iso.datetime().meta({ example: '2026-12-25T09:30:00.000Z' });

export const Day = z.iso.date('must be a day of the calendar, written like 2026-12-25').meta({
  example: '2026-12-25',
});

export const DifficultyWord = word(DIFFICULTIES);

export const Side = wholeNumber(MIN_SIDE, MAX_SIDE);

export const Tiles = z
  .array(z.int())
  .meta({ description: 'In row order, with 0 for the blank.', example: [1, 2, 3, 4, 5, 6, 0, 7, 8] });

/** Tiles in a request. The length is checked before the items, so that a huge array costs nothing. */
export function tilesUpTo(side: number) {
  return z.preprocess((tiles, context) => {
    if (Array.isArray(tiles) && tiles.length > side ** 2)
      context.addIssue({ code: 'custom', message: `must hold at most ${side ** 2} numbers` });
    return tiles;
  }, Tiles);
}

const Limit = wholeNumberText(1, 100).default(20);

const Cursor = z.string().max(300).meta({ description: 'The `next` of the page before.' });

export const PageQuery = z.object({ limit: Limit, cursor: Cursor.optional() });
export type PageQuery = z.infer<typeof PageQuery>;

/** `true` or `false` in a query string. */
export const Flag = z.preprocess(
  (value) =>
    typeof value === 'string' && /^(true|false)$/i.test(value) ? value.toLowerCase() === 'true' : value,
  z.boolean('must be true or false'),
);

export const Next = z
  .string()
  .nullable()
  .meta({ description: 'The cursor of the next page, if there is one.' });

/** The fields of a body that carries moves. The engine checks the items: zod would take too long. */
export const moveFields = {
  moves: z
    .custom<MoveInput>(
      (value) => typeof value === 'string' || Array.isArray(value),
      'must be text or an array',
    )
    .meta({
      type: ['string', 'array'],
      items: { type: ['string', 'integer'] },
      description: `Up to ${MAX_MOVES} moves: "ULDR", "up, left", "R2D3", arrows, ["up", "left"], or the numbers of the tiles slid.`,
      example: 'RR',
    }),
  notation: word(NOTATIONS)
    .optional()
    .meta({ description: 'Whether a direction says where the `blank` goes (the default) or the `tile`.' }),
};

export const Origin = z
  .url({ protocol: /^https?$/ })
  .max(300)
  .transform((url) => new URL(url).origin);

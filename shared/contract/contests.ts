import * as z from 'zod';
import { MAX_DRAWN_PLACES } from './edition-limits.ts';
import { HostRef } from './editions.ts';
import { Instant, Next, wholeNumberText } from './fields.ts';
import { PlayerName } from './players.ts';
import { Entry } from './rankings.ts';

export const DrawQuery = z.object({
  limit: wholeNumberText(1, MAX_DRAWN_PLACES).default(10).meta({ description: 'How many places to give.' }),
});
export type DrawQuery = Partial<z.infer<typeof DrawQuery>>;

const Place = z.object({
  place: z.int(),
  player: z.object({
    id: z.string(),
    name: z
      .string()
      .nullable()
      .meta({ description: 'Null if they are erased. If they are banned, only the editor gets it.' }),
  }),
  disqualified: z.boolean().meta({
    description: 'Since the contest closed, their solve was hidden, or they were banned or erased.',
  }),
});

export const Draw = z
  .object({
    puzzleId: z.string(),
    hash: z.string().meta({ description: 'The SHA-256 of `secret`, in hex. It is public from the opening.' }),
    closesAt: Instant,
    secret: z.string().nullable().meta({ description: 'Null until the contest closes.' }),
    total: z
      .int()
      .nullable()
      .meta({ description: 'How many entrants there are. Null until the contest closes.' }),
    lost: z.boolean().meta({
      description:
        'The database was restored from before the closing, so the entrants are not known. The draw is not held again, and a winner who was announced stands.',
    }),
    order: z.array(Place).meta({ description: 'The first places of the draw.' }),
    winner: z.union([PlayerName, z.null()]).meta({
      description: `The first in the draw who is not disqualified, among its first ${MAX_DRAWN_PLACES}.`,
    }),
  })
  .meta({ id: 'Draw' });
export type Draw = z.infer<typeof Draw>;

export const Entrants = z
  .object({
    entrants: z
      .array(z.string())
      .meta({ description: 'The ids of the players who were ranked at closing, sorted. It never changes.' }),
  })
  .meta({ id: 'Entrants' });
export type Entrants = z.infer<typeof Entrants>;

export const EditionDraw = z
  .object({ ...Draw.shape, order: z.array(z.object({ ...Place.shape, ref: HostRef })) })
  .meta({ id: 'EditionDraw' });
export type EditionDraw = z.infer<typeof EditionDraw>;

export const Standings = z
  .object({
    puzzleId: z.string(),
    closed: z.boolean().meta({ description: 'No more solves can arrive.' }),
    entries: z.array(z.object({ ...Entry.shape, ref: HostRef })),
    total: z.int(),
    next: Next,
  })
  .meta({ id: 'Standings' });
export type Standings = z.infer<typeof Standings>;

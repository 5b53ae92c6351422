// How every action reaches a game: read it, let the rules change a copy, and store that unless another came first.
import { backOff } from '../core/back-off.ts';
import { randomId } from '../core/codes.ts';
import { reach } from '../core/objects.ts';
import { Refusal } from '../core/refusal.ts';
import type { Services } from '../core/services.ts';
import { type Draft, draftOf } from './rules/draft.ts';
import { type Game, seatOf } from './rules/game.ts';
import { settle } from './rules/settle.ts';
import { gameById } from './storage/reads.ts';
import { dueAt, type GameRow, parseGame } from './storage/stored.ts';
import { storeDraft } from './storage/writes.ts';

/** What an invocation's 50 queries leave for the attempts, beside the sign-in and the reply. */
const QUERY_BUDGET = 40;

/** A game's Durable Object, by its calls. */
export interface Clock {
  /** Makes sure that it rings by `at`. */
  wind(id: string, at: number): Promise<void>;
  /** Tells open pages, and winds it. With null, there is nothing left to ring for. */
  changed(id: string, at: number | null): Promise<void>;
}

export function clockOf({ env }: Services, id: string): Clock & Pick<Fetcher, 'fetch'> {
  return env.GAME_CLOCKS.getByName(id) as Clock & Pick<Fetcher, 'fetch'>;
}

export function noSuchGame(): Refusal {
  return new Refusal('not_found', 'No game has this id. Its master may have deleted it.');
}

interface Change {
  /** Who acts. They count as seen. */
  actor?: string;
  /** A pure rule: it runs again on the newer game if another change came first. */
  act?(draft: Draft): void;
  /** The game, if it has just been read. */
  known?: GameRow | undefined;
  /** For the clock's own changes, itself. */
  clock?: Clock;
}

function apply(row: GameRow, now: number, { actor, act }: Change): Draft {
  const draft = draftOf(parseGame(row), now);
  settle(draft);
  if (!act) return draft;
  if (draft.deleted) throw noSuchGame();
  act(draft);
  const seat = seatOf(draft.game, actor);
  if (seat) seat.seenAt = now;
  settle(draft);
  return draft;
}

/** Gives the game as it is stored afterwards, or nothing if there is none. With no `act`, it only settles it. */
export async function changeGame(
  services: Services,
  id: string,
  change: Change,
): Promise<GameRow | undefined> {
  const { db, runtime } = services;
  const clock = (): Clock => change.clock ?? clockOf(services, id);
  let row = change.known ?? (await db.first(gameById({ id })));
  for (let attempt = 1, spent = 0; ; attempt++) {
    if (!row && change.act) throw noSuchGame();
    if (!row) return undefined;
    const draft = apply(row, runtime.now(), change);
    const stamp = randomId(runtime);
    const writes = storeDraft(runtime, row, draft, stamp);
    if (writes.length === 0) return row;
    spent += writes.length + 2;
    if (spent > QUERY_BUDGET) {
      throw new Refusal(
        'unavailable',
        'Many are changing this game at once. It is safe to send this again.',
        {
          retryAfter: 1,
        },
      );
    }
    // Wound first, so that no crash can leave a deadline which nothing rings. Ringing too early is harmless.
    const { deadline } = draft.game;
    if (deadline < parseGame(row).deadline) await reach(runtime, () => clock().wind(id, deadline));
    const [[stored]] = await db.write(writes, [gameById({ id })]);
    if (stored ? stored.stamps.includes(stamp) : draft.deleted) {
      services.defer(reach(runtime, () => clock().changed(id, stored ? dueAt(parseGame(stored)) : null)));
      return stored;
    }
    await backOff(runtime, attempt - 2);
    row = await db.first(gameById({ id }));
  }
}

/** Stores the game that `make` gives. A retry finds its game there, even if that was the last one allowed. */
export async function addGame(services: Services, id: string, make: () => Promise<Game>): Promise<void> {
  const { db, runtime } = services;
  const stored = await db.first(gameById({ id }));
  const game = stored ? parseGame(stored) : await make();
  if (!stored)
    await db.batch(storeDraft(runtime, undefined, draftOf(game, game.createdAt), randomId(runtime)));
  services.defer(reach(runtime, () => clockOf(services, id).changed(id, dueAt(game))));
}

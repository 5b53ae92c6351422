// How every action reaches a game: read it, let the rules change a copy, and store that unless another came first.
import { backOff } from '../../platform/back-off.ts';
import { randomId } from '../../platform/codes.ts';
import { callWithRetry } from '../../platform/objects.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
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
  /** Makes sure that its alarm fires no later than `at`. */
  scheduleAlarm(id: string, at: number): Promise<void>;
  /** Tells open pages that the game changed, and schedules the alarm for `at`. Null means that no deadline is left. */
  changed(id: string, at: number | null): Promise<void>;
}

export function clockOf({ env }: Services, id: string): Clock & Pick<Fetcher, 'fetch'> {
  return env.GAME_CLOCKS.getByName(id) as Clock & Pick<Fetcher, 'fetch'>;
}

export function noSuchGame(): Refusal {
  return new Refusal('not_found', 'No game has this id. Its master may have deleted it.');
}

interface Change {
  /** The player who acts. Their `seenAt` becomes the present time. */
  actor?: string;
  /** A pure rule: it runs again on the newer game if another change came first. */
  act?(draft: Draft): void;
  /** The game, if it has just been read. */
  known?: GameRow | undefined;
  /** The clock passes itself here, so that it does not call itself through a stub. */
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
    // The alarm is set before the game is saved, so a crash in between cannot leave a deadline without one.
    // An alarm that fires too early does no harm.
    const { deadline } = draft.game;
    if (deadline < parseGame(row).deadline)
      await callWithRetry(runtime, () => clock().scheduleAlarm(id, deadline));
    const [[stored]] = await db.write(writes, [gameById({ id })]);
    if (stored ? stored.stamps.includes(stamp) : draft.deleted) {
      services.defer(
        callWithRetry(runtime, () => clock().changed(id, stored ? dueAt(parseGame(stored)) : null)),
      );
      return stored;
    }
    await backOff(runtime, attempt - 2);
    row = await db.first(gameById({ id }));
  }
}

/** Stores the game that `make` returns. A retry finds the stored game and skips `make`, so no limit refuses it. */
export async function addGame(services: Services, id: string, make: () => Promise<Game>): Promise<void> {
  const { db, runtime } = services;
  const stored = await db.first(gameById({ id }));
  const game = stored ? parseGame(stored) : await make();
  if (!stored)
    await db.batch(storeDraft(runtime, undefined, draftOf(game, game.createdAt), randomId(runtime)));
  services.defer(callWithRetry(runtime, () => clockOf(services, id).changed(id, dueAt(game))));
}

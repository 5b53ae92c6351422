import type { Draft } from './draft.ts';
import { masterOf, playersOf, slotsOf } from './game.ts';
import { unreserve } from './invitations.ts';
import { hasVanished, moverOf } from './order.ts';
import { beginTurn, finish, judge, missTurn } from './play.ts';
import { release } from './seats.ts';
import { discard } from './setup.ts';

function settlePlay(draft: Draft): void {
  const { game, now } = draft;
  const result = judge(game, now);
  const mover = moverOf(game);
  if (result) finish(draft, result);
  else if (!mover) beginTurn(draft);
  else if (now >= game.deadline) missTurn(draft, mover);
}

/**
 * Draws the consequences of the time, and of players who have left or been banned or deleted. It runs before
 * and after every action, so no rule depends on the game's clock having rung.
 */
export function settle(draft: Draft): void {
  const { game, now } = draft;
  if (draft.deleted) return;
  if (game.status !== 'finished') {
    for (const seat of game.seats) if (seat.name === null) release(game, seat);
    const [heir] = playersOf(game);
    if (heir && !masterOf(game)) {
      heir.master = true;
      game.offer = undefined;
    }
    if (game.status === 'running') settlePlay(draft);
    else if (!heir || now >= game.deadline) discard(draft);
  }
  // Whoever comes back keeps their slot.
  if (game.status !== 'setup')
    for (const slot of slotsOf(game)) if (!hasVanished(game, slot, now)) unreserve(draft, slot);
}

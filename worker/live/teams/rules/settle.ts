import { type Draft, notify } from './draft.ts';
import { masterOf, playersOf, slotsOf } from './game.ts';
import { unreserve } from './invitations.ts';
import { hasVanished, moverOf } from './order.ts';
import { beginTurn, finish, judge, missTurn } from './play.ts';
import { release } from './seats.ts';
import { discard } from './setup.ts';

/** A master who misses this many turns in a row loses the role. Otherwise one who has vanished could never be replaced. */
const MISSES_TO_LOSE_LEAD = 2;

/** Passes the master's role on if they have gone. The old master's open offer then closes. */
function settleMaster(draft: Draft): void {
  const { game } = draft;
  const master = masterOf(game);
  if (master && (master.missed ?? 0) < MISSES_TO_LOSE_LEAD) return;
  const players = playersOf(game);
  const heir = players.find(({ missed }) => !missed) ?? master ?? players[0];
  if (!heir || heir === master) return;
  for (const player of players) player.master = player === heir;
  game.offer = undefined;
  notify(draft, [heir], 'made_master');
}

function settlePlay(draft: Draft): void {
  const { game, now } = draft;
  const result = judge(game, now);
  const mover = moverOf(game);
  if (result) finish(draft, result);
  else if (!mover) beginTurn(draft);
  else if (now >= game.deadline) missTurn(draft, mover);
}

/**
 * Applies passed deadlines, and deals with players who have left or were banned or deleted. It runs before
 * and after every action, so no rule depends on the game's alarm having fired.
 */
export function settle(draft: Draft): void {
  const { game, now } = draft;
  if (draft.deleted) return;
  if (game.status !== 'finished') {
    for (const seat of game.seats.filter(({ name }) => name === null)) {
      if (seat.role === 'player') notify(draft, playersOf(game), 'left');
      release(game, seat);
    }
    if (game.status === 'running') settlePlay(draft);
    else if (playersOf(game).length === 0 || now >= game.deadline) discard(draft);
  }
  if (game.status !== 'finished') settleMaster(draft);
  // Whoever comes back keeps their slot.
  if (game.status !== 'setup')
    for (const slot of slotsOf(game)) if (!hasVanished(game, slot, now)) unreserve(draft, slot);
}

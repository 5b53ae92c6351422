// How people come into a game and leave it.
import { Refusal } from '../../../platform/refusal.ts';
import { assertMaster, assertStatus, type Draft, notify } from './draft.ts';
import {
  emptySlots,
  type Game,
  holderOf,
  isOpenLink,
  masterOf,
  playersOf,
  type Seat,
  seatOf,
  teamOf,
} from './game.ts';
import { moverOf } from './order.ts';
import { beginTurn } from './play.ts';

/** Games that a player may be in at once, finished ones aside. As many invitations may wait for them. */
export const MAX_OPEN_GAMES = 20;
/** The most players that a game remembers, counting those who have left. */
const MAX_SEATS = 64;

/** What the rules need to know of someone who may come in. */
export interface Candidate {
  id: string;
  name: string;
  rating: number | null;
  solved: number;
  games: number;
  invitations: number;
}

export function assertMayPlay({ rating, games }: Candidate): void {
  if (rating === null) {
    throw new Refusal('unrated', 'Team games need a rating. Solve a daily puzzle first, and you have one.');
  }
  if (games >= MAX_OPEN_GAMES) {
    throw new Refusal(
      'conflict',
      `A player may be in ${MAX_OPEN_GAMES} games at once. Finish or leave one first.`,
      { reason: 'too_many_games' },
    );
  }
}

/** Gives the candidate a role at a slot. */
export function seat(game: Game, { id, name, rating }: Candidate, role: Seat['role'], slot: number): Seat {
  const known = seatOf(game, id);
  if (known?.playedFor && known.playedFor !== teamOf(game, slot)) {
    throw new Refusal('conflict', "This player has seen the other team's board, and cannot change sides.", {
      reason: 'other_side',
    });
  }
  if (known) return Object.assign(known, { role, slot, rating, removed: false });
  if (game.seats.length >= MAX_SEATS) {
    throw new Refusal(
      'conflict',
      `${MAX_SEATS} people have passed through this game, which is all that it takes.`,
    );
  }
  const added: Seat = { playerId: id, name, role, slot, rating, seenAt: null };
  game.seats.push(added);
  return added;
}

export function release(game: Game, leaving: Seat): void {
  if (leaving.byOffer && game.offer) game.offer.slots++;
  if (leaving.removed || leaving.playedFor || leaving.messageCount)
    Object.assign(leaving, { role: 'former', master: false, missed: 0, byOffer: false });
  else game.seats = game.seats.filter((other) => other !== leaving);
}

/** Takes someone out against their will. They are told, and so are the players, if it was one of them. */
function expel(draft: Draft, expelled: Seat): void {
  const { game } = draft;
  const others = expelled.role === 'player' ? playersOf(game).filter(({ master }) => !master) : [];
  notify(draft, [expelled], 'removed', masterOf(game)?.playerId);
  notify(draft, others, 'player_removed', expelled.playerId);
  expelled.removed = true;
  release(game, expelled);
}

/** On the team with the most room, so that teams fill evenly. */
function slotFromOffer(game: Game, { id, rating, solved }: Candidate): number {
  const { offer } = game;
  if (!offer)
    throw new Refusal('conflict', 'This game has no slot on offer. Ask its master for an invitation.');
  if (seatOf(game, id)?.removed) {
    throw new Refusal(
      'forbidden',
      'The master removed you from this game. Only an invitation lets you back in.',
    );
  }
  if ((rating ?? 0) < offer.minRating || (rating ?? 0) > offer.maxRating) {
    throw new Refusal(
      'forbidden',
      `This offer is for ratings from ${offer.minRating} to ${offer.maxRating}, and yours is ${rating}.`,
      { reason: 'offer_terms' },
    );
  }
  if (solved < offer.minSolved) {
    throw new Refusal(
      'forbidden',
      `This offer asks for ${offer.minSolved} solved daily puzzles, and you have ${solved}.`,
      { reason: 'offer_terms' },
    );
  }
  if (--offer.slots === 0) game.offer = undefined;
  const empty = emptySlots(game);
  const room = (slot: number): number =>
    empty.filter((other) => teamOf(game, other) === teamOf(game, slot)).length;
  return empty.reduce((best, slot) => (room(slot) > room(best) ? slot : best));
}

function takeLink(game: Game, code: string): number {
  const link = game.links.find((one) => one.code === code);
  if (!link)
    throw new Refusal('not_found', 'This invitation link has been used, withdrawn or cut short.', {
      reason: 'link_closed',
    });
  game.links = game.links.filter((one) => one !== link);
  return link.slot;
}

/** By the player's own invitation, or else by a link, or else by the open offer. */
export function join(draft: Draft, candidate: Candidate, code: string): void {
  const { game } = draft;
  const known = seatOf(game, candidate.id);
  assertStatus(game, 'setup', 'running');
  if (known?.role === 'player') return;
  assertMayPlay(candidate);
  const reserved = known?.role === 'invited' ? known.slot : code && takeLink(game, code);
  const slot = reserved || slotFromOffer(game, candidate);

  const replaced = holderOf(game, slot);
  if (replaced) expel(draft, replaced);
  const joined = seat(game, candidate, 'player', slot);
  joined.byOffer = !reserved;
  notify(draft, [masterOf(game)], 'joined', candidate.id);
  if (game.status !== 'running') return;
  joined.playedFor = teamOf(game, slot);
  if (moverOf(game) === joined) beginTurn(draft);
}

/** Leaves the game, or declines an invitation to it. Gives true if it declined one. */
export function leave(draft: Draft, playerId: string, code: string): boolean {
  const { game } = draft;
  const known = seatOf(game, playerId);
  // This may be a retry, after the first try ended the game.
  if (known?.role === 'former' && game.status === 'finished') return false;
  assertStatus(game, 'setup', 'running');
  if (known?.master && game.status === 'setup' && playersOf(game).length === 1) {
    throw new Refusal('conflict', 'Nobody could take over as master. Delete the game instead.');
  }
  if (known?.role === 'player') {
    notify(draft, playersOf(game), 'left', playerId);
    release(game, known);
    return false;
  }
  if (known?.role === 'invited') release(game, known);
  else if (isOpenLink(game, code)) takeLink(game, code);
  else return false;
  notify(draft, [masterOf(game)], 'declined', playerId);
  return true;
}

export function remove(draft: Draft, master: string, playerId: string): void {
  const { game } = draft;
  assertMaster(game, master);
  assertStatus(game, 'setup');
  if (playerId === master) throw new Refusal('conflict', 'The master can leave or delete the game instead.');
  const known = seatOf(game, playerId);
  if (!known) throw new Refusal('not_found', 'This player is not in the game.');
  if (known.role !== 'former') expel(draft, known);
}

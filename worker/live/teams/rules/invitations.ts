// How the master fills slots: by invitation, and by an open offer.
import type { Offer } from '../../../../shared/contract/games.ts';
import { Refusal } from '../../../platform/refusal.ts';
import { write } from './chat.ts';
import { assertMaster, assertPlayer, assertStatus, type Draft, notify } from './draft.ts';
import { emptySlots, type Game, holderOf, inviteeOf, linkOf, masterOf, seatOf, slotsOf } from './game.ts';
import { hasVanished } from './order.ts';
import { type Candidate, MAX_OPEN_GAMES, release, seat } from './seats.ts';

function assertLeads(game: Game, master: string, slot: number): void {
  assertMaster(game, master);
  assertStatus(game, 'setup', 'running');
  const slots = slotsOf(game).length;
  if (slot > slots) throw new Refusal('not_found', `This game's slots are numbered 1 to ${slots}.`);
}

function assertReservable({ game, now }: Draft, slot: number): void {
  if (inviteeOf(game, slot) ?? linkOf(game, slot)) {
    throw new Refusal('conflict', `Slot ${slot} is reserved. Withdraw its invitation first.`);
  }
  if (game.status === 'running' && !hasVanished(game, slot, now)) {
    throw new Refusal(
      'conflict',
      'This player has not vanished. They can be replaced after a missed turn, or half a turn without looking in.',
      { reason: 'not_vanished' },
    );
  }
  if (game.status === 'running') return;
  if (holderOf(game, slot)) throw new Refusal('conflict', `Slot ${slot} is taken.`);
  if (emptySlots(game).length <= (game.offer?.slots ?? 0)) {
    throw new Refusal('conflict', 'The open offer needs every empty slot. Withdraw it, or offer fewer.', {
      reason: 'offer_needs_slots',
    });
  }
}

export function invitePlayer(draft: Draft, master: string, slot: number, guest: Candidate | undefined): void {
  const { game, now } = draft;
  assertLeads(game, master, slot);
  if (!guest) throw new Refusal('not_found', 'No player has this id.', { reason: 'no_player' });
  if (inviteeOf(game, slot)?.playerId === guest.id) return;
  assertReservable(draft, slot);
  const known = seatOf(game, guest.id);
  if (known && known.role !== 'former')
    throw new Refusal('conflict', 'This player has a slot in the game already.', { reason: 'already_in' });
  if (guest.invitations >= MAX_OPEN_GAMES) {
    throw new Refusal(
      'conflict',
      `${MAX_OPEN_GAMES} invitations wait for this player. Send them a link instead.`,
      { reason: 'too_many_invitations' },
    );
  }
  const invited = seat(game, guest, 'invited', slot);
  invited.invitedAt = now;
  notify(draft, [invited], 'invited', master);
}

export function inviteByLink(draft: Draft, master: string, slot: number, code: string): void {
  assertLeads(draft.game, master, slot);
  if (linkOf(draft.game, slot)) return;
  assertReservable(draft, slot);
  draft.game.links.push({ slot, code, sentAt: draft.now });
}

export function remind(draft: Draft, master: string, slot: number): void {
  assertLeads(draft.game, master, slot);
  const invited = inviteeOf(draft.game, slot);
  if (!invited)
    throw new Refusal('conflict', `No player is invited to slot ${slot}. A link you send again yourself.`);
  invited.invitedAt = draft.now;
  notify(draft, [invited], 'invited', master);
}

/** Ends the invitation to a slot, if there is one. */
export function unreserve(draft: Draft, slot: number): void {
  const { game } = draft;
  const invited = inviteeOf(game, slot);
  game.links = game.links.filter((link) => link.slot !== slot);
  notify(draft, [invited], 'withdrawn', masterOf(game)?.playerId);
  if (invited) release(game, invited);
}

export function withdrawInvitation(draft: Draft, master: string, slot: number): void {
  assertLeads(draft.game, master, slot);
  unreserve(draft, slot);
}

/** A game has one offer, so this replaces any other. The same comment is not written again. */
export function openOffer(draft: Draft, master: string, { comment, ...terms }: Offer, digest: string): void {
  const { game } = draft;
  assertMaster(game, master);
  assertStatus(game, 'setup');
  const empty = emptySlots(game).length;
  if (terms.slots > empty) {
    throw new Refusal(
      'conflict',
      `The offer has more slots than are empty: ${terms.slots} against ${empty}.`,
    );
  }
  const kept = game.offer?.digest === digest ? game.offer.comment : undefined;
  game.offer = {
    ...terms,
    digest,
    comment: comment ? (kept ?? write(draft, assertPlayer(game, master), 'offer', comment)) : undefined,
  };
}

export function withdrawOffer({ game }: Draft, master: string): void {
  assertMaster(game, master);
  assertStatus(game, 'setup');
  game.offer = undefined;
}

// Questions about a game's slots that several screens ask.
import type { Slot, TeamGame } from '../../shared/contract/games.ts';

export function slotsOf({ teams }: TeamGame): Slot[] {
  return teams.flatMap(({ slots }) => slots);
}

export function slotAt(game: TeamGame, number: number): Slot | undefined {
  return slotsOf(game)[number - 1];
}

export function isPlaying({ me }: TeamGame): boolean {
  return me.role === 'master' || me.role === 'player';
}

export function isMyTurn(game: TeamGame): boolean {
  return isPlaying(game) && game.turn?.slot === game.me.slot;
}

/** What the API knows a slot's holder by: the id of a player or of someone invited, or a link's code. */
export function holderOf(slot: Slot | undefined): string | null {
  return slot?.player?.id ?? slot?.invitation?.player?.id ?? slot?.invitation?.code ?? null;
}

/** The teams as the API takes them, with two slots' holders changed over. */
export function swapped(game: TeamGame, one: number, other: number): (string | null)[][] {
  const newHolderOf = ({ number }: Slot): string | null =>
    holderOf(slotAt(game, number === one ? other : number === other ? one : number));
  return game.teams.map(({ slots }) => slots.map(newHolderOf));
}

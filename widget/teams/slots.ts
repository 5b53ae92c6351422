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

/** The teams as the API takes them, with two slots' holders changed over. */
export function swapped(game: TeamGame, one: number, other: number): (string | null)[][] {
  const holderOf = ({ number }: Slot): string | null => {
    const slot = slotAt(game, number === one ? other : number === other ? one : number);
    return slot?.player?.id ?? slot?.invitation?.player?.id ?? slot?.invitation?.code ?? null;
  };
  return game.teams.map(({ slots }) => slots.map(holderOf));
}

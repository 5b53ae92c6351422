// Who is to move. It follows from the numbers of turns played.
import { type Game, hasSolved, holderOf, type Seat, slotsOf, stateOfTeam, teamNumbers } from './game.ts';

export function turnNumber({ teams }: Game): number {
  return teams.reduce((sum, team) => sum + team.turns, 1);
}

/** The teams alternate, team 1 first, until one has solved its board. */
export function teamToMove(game: Game): number {
  const [first = 1, second] = teamNumbers(game).filter((team) => !hasSolved(game, team));
  return second && turnNumber(game) % 2 === 0 ? second : first;
}

export function slotToMove(game: Game): number {
  const team = teamToMove(game);
  const { turns, passed } = stateOfTeam(game, team);
  const slots = slotsOf(game, team);
  return slots[(turns + passed) % slots.length] as number;
}

export function moverOf(game: Game): Seat | undefined {
  return game.status === 'running' ? holderOf(game, slotToMove(game)) : undefined;
}

/** Moves the rotation on to a slot that somebody holds. Gives true if it had to. */
export function passEmptySlots(game: Game): boolean {
  const team = teamToMove(game);
  const state = stateOfTeam(game, team);
  const before = state.passed;
  while (!holderOf(game, slotToMove(game)) && state.passed - before < slotsOf(game, team).length)
    state.passed++;
  return state.passed !== before;
}

/** Whose turn follows, unless this one solves a board. */
export function nextSlot(game: Game): number {
  const ahead = { ...game, teams: game.teams.map((team) => ({ ...team })) };
  stateOfTeam(ahead, teamToMove(game)).turns++;
  passEmptySlots(ahead);
  return slotToMove(ahead);
}

export function turnBeganAt({ deadline, settings }: Game): number {
  return deadline - settings.turnSeconds * 1000;
}

export function isAwaySinceMiss({ seenAt, missedAt = 0 }: Seat): boolean {
  return (seenAt ?? 0) < missedAt;
}

/**
 * Whether a slot's player may be replaced: they are gone, or have not looked in since a missed turn or for
 * half of this one. The master plays too, and must not be able to unseat an opponent at will.
 */
export function hasVanished(game: Game, slot: number, now: number): boolean {
  if (game.status !== 'running') return false;
  const seat = holderOf(game, slot);
  if (!seat || isAwaySinceMiss(seat)) return true;
  const began = turnBeganAt(game);
  return seat === moverOf(game) && (seat.seenAt ?? 0) < began && now > (began + game.deadline) / 2;
}

import type { Game } from '../../shared/engine/game.ts';

/** The clock of a game, in milliseconds. Setting the computer's clock during a run does not move it. */
export function now(): number {
  return Math.round(performance.timeOrigin + performance.now());
}

/** A game, and what its command allows and does around it. The keyboard and the line reader both play one. */
export interface Session {
  game: Game;
  title: string;
  /** Awaited just before the tiles are uncovered. */
  beforeStart?: () => Promise<void>;
  afterMove?: () => void;
  /** The next move, in words. A ranked game has none. */
  hint?: (signal?: AbortSignal) => Promise<string>;
}

export const NO_HINT = 'A ranked game has no hints.';

export async function start({ game, beforeStart }: Session): Promise<void> {
  if (game.state !== 'ready') return;
  await beforeStart?.();
  game.start(now());
}

/** Another try at the same scramble. */
export function restart({ game }: Session): void {
  game.giveUp(now());
  game.deal();
  game.start(now());
}

import type { Game } from '../../shared/engine/game.ts';
import { now } from './clock.ts';

/** A game, and what its command allows and does around it. The keyboard and the line reader both play one. */
export interface Table {
  game: Game;
  title: string;
  /** Awaited just before the tiles are uncovered. */
  beforeStart?: () => Promise<void>;
  afterMove?: () => void;
  /** The next move, in words. A ranked game has none. */
  hint?: (signal?: AbortSignal) => Promise<string>;
}

export const NO_HINT = 'A ranked game has no hints.';

export async function start({ game, beforeStart }: Table): Promise<void> {
  if (game.state !== 'ready') return;
  await beforeStart?.();
  game.start(now());
}

/** Another try at the same scramble. */
export function restart({ game }: Table): void {
  game.giveUp(now());
  game.deal();
  game.start(now());
}

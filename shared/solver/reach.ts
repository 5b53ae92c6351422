import type { Size } from '../engine/board.ts';

const MAX_SEARCHED_SIDE = 4;

/** Whether boards of this size get a shortest solution. */
export function isWithinReach({ width, height }: Size): boolean {
  return width <= MAX_SEARCHED_SIDE && height <= MAX_SEARCHED_SIDE;
}

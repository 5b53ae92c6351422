import type { Size } from '../engine/board.ts';

const LONGEST_SIDE = 4;

/** Whether boards of this size get a shortest solution. */
export function isWithinReach({ width, height }: Size): boolean {
  return width <= LONGEST_SIDE && height <= LONGEST_SIDE;
}

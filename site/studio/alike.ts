// Finds the tiles that a player could not tell apart.
import type { Size } from '../../shared/engine/board.ts';
import { type Crop, cut } from './crop.ts';

/** A tile is compared as this many patches each way, which evens out grain. */
const PATCHES = 8;
/** The root mean square difference, out of 255, below which two tiles look alike. */
const MIN_DIFFERENCE = 9;

function looksLike(one: Uint8ClampedArray, other: Uint8ClampedArray): boolean {
  const squares = one.reduce((sum, value, at) => sum + (value - (other[at] ?? 0)) ** 2, 0);
  // Each patch has three colours. Its fourth value, the opacity, never differs.
  return Math.sqrt(squares / (3 * PATCHES ** 2)) < MIN_DIFFERENCE;
}

/** The places, from 0 in row order, of the tiles that look like another. The last place is the gap. */
export function findAlikeTiles(picture: HTMLCanvasElement, board: Size, crop: Crop): number[] {
  const small = cut(picture, board, crop, PATCHES);
  const tiles = Array.from({ length: board.width * board.height - 1 }, (_, at) => {
    const [column, row] = [at % board.width, Math.floor(at / board.width)];
    return small.getImageData(column * PATCHES, row * PATCHES, PATCHES, PATCHES).data;
  });
  return tiles.flatMap((tile, at) =>
    tiles.some((other) => other !== tile && looksLike(tile, other)) ? [at] : [],
  );
}

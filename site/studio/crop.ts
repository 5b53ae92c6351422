// Which part of a picture the board shows.
import type { Size } from '../../shared/engine/board.ts';
import { makeCanvas } from './picture-file.ts';

export const MAX_ZOOM = 4;

/** `x` and `y` run from 0 to 1, over the room that the part has to move in. */
export interface Crop {
  zoom: number;
  x: number;
  y: number;
}

export const CENTRED: Crop = { zoom: 1, x: 0.5, y: 0.5 };

/** The size of the part, in the picture's pixels. */
export function partSize(picture: Size, board: Size, { zoom }: Crop): Size {
  const tile = Math.min(picture.width / board.width, picture.height / board.height) / zoom;
  return { width: tile * board.width, height: tile * board.height };
}

/** The part, with tiles of `tile` pixels. What was transparent is white. */
export function cut(
  picture: HTMLCanvasElement,
  board: Size,
  crop: Crop,
  tile: number,
): CanvasRenderingContext2D {
  const { width, height } = partSize(picture, board, crop);
  const context = makeCanvas(tile * board.width, tile * board.height);
  const { canvas } = context;
  const [left, top] = [(picture.width - width) * crop.x, (picture.height - height) * crop.y];
  context.fillStyle = '#fff';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(picture, left, top, width, height, 0, 0, canvas.width, canvas.height);
  return context;
}

/** The crop after the picture is dragged by these shares of the board's width and height. */
export function drag(picture: Size, board: Size, crop: Crop, across: number, down: number): Crop {
  const part = partSize(picture, board, crop);
  const shift = (from: number, share: number, side: keyof Size): number => {
    const room = picture[side] - part[side];
    return room < 1 ? from : Math.min(1, Math.max(0, from - (share * part[side]) / room));
  };
  return { ...crop, x: shift(crop.x, across, 'width'), y: shift(crop.y, down, 'height') };
}

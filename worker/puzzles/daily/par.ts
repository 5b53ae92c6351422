// Par on every size that an edition can have. docs/maintainers/benchmarks.md says how it is derived.
import type { Size } from '../../../shared/engine/board.ts';
import { DIFFICULTIES, type Difficulty } from '../../../shared/engine/difficulty.ts';

/** By `WIDTHxHEIGHT`, for easy, normal and hard. `npm run bench -- par` shows how well they fit. */
const PARS: Record<string, [number, number, number]> = {
  '3x3': [13, 21, 29],
  '3x4': [21, 34, 50],
  '3x5': [25, 51, 77],
  '3x6': [40, 72, 111],
  '4x3': [21, 36, 50],
  '4x4': [38, 61, 86],
  '4x5': [58, 89, 125],
  '4x6': [83, 123, 173],
  '5x3': [29, 58, 81],
  '5x4': [62, 94, 128],
  '5x5': [89, 136, 184],
  '5x6': [126, 184, 249],
  '6x3': [45, 82, 118],
  '6x4': [91, 134, 186],
  '6x5': [132, 193, 257],
  '6x6': [176, 256, 341],
};

export function parOfSize({ width, height }: Size, difficulty: Difficulty): number {
  const par = PARS[`${width}x${height}`]?.[DIFFICULTIES.indexOf(difficulty)];
  if (par === undefined) throw new RangeError(`No par is known for a board of ${width} by ${height}.`);
  return par;
}

import { readFileSync } from 'node:fs';
import { parseBoard } from '../../shared/engine/board-text.ts';

/** Korf's boards, with their published shortest lengths. */
export const KORF = readFileSync('tests/fixtures/korf.tsv', 'utf8')
  .split('\n')
  .filter((line) => /^\d/.test(line))
  .map((line) => line.split('\t'))
  .map(([number, board, length]) => ({
    number: Number(number),
    board: parseBoard(board).value,
    length: Number(length),
  }));

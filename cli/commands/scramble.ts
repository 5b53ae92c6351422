import { makeBoard } from '../../shared/engine/board-text.ts';
import { DRAW_OPTIONS, drawBoard } from '../draw.ts';
import { EXIT } from '../failure.ts';
import { readArguments } from '../options.ts';
import { print, printJson } from '../output.ts';

export async function scramble(args: string[]): Promise<number> {
  const { options } = readArguments(args, DRAW_OPTIONS, 0);
  const { board, seed, difficulty, kind } = drawBoard(options);
  if (options.json) printJson({ seed, difficulty, kind, ...board });
  else print(makeBoard(board));
  return EXIT.done;
}

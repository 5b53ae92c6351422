import { makeBoard } from '../../shared/engine/board-text.ts';
import { EXIT } from '../failure.ts';
import { GENERATE_OPTIONS, generateBoard } from '../generate.ts';
import { readArguments } from '../options.ts';
import { print, printJson } from '../output.ts';

export async function scramble(args: string[]): Promise<number> {
  const { options } = readArguments(args, GENERATE_OPTIONS, 0);
  const { board, seed, difficulty, kind } = generateBoard(options);
  if (options.json) printJson({ seed, difficulty, kind, ...board });
  else print(makeBoard(board));
  return EXIT.done;
}

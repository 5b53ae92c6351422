import { NOTATIONS } from '../../shared/engine/notation.ts';
import { verify as verifyMoves } from '../../shared/engine/replay.ts';
import { countOf } from '../../shared/text.ts';
import { EXIT, misuse, orFail } from '../failure.ts';
import { joined, readBoard, readText, STANDARD_INPUT } from '../input.ts';
import { choice, readArguments, sizeOf } from '../options.ts';
import { print, printJson } from '../output.ts';

export async function verify(args: string[]): Promise<number> {
  const { options, words } = readArguments(args, { size: 'string', notation: 'string' });
  const notation = choice('--notation', options.notation, NOTATIONS);
  const [boardArgument = STANDARD_INPUT, ...rest] = words;
  const movesArgument = joined(rest);
  if (boardArgument === STANDARD_INPUT && (movesArgument ?? STANDARD_INPUT) === STANDARD_INPUT) {
    throw misuse(
      'Give a board and its moves: verify "1 2 3/4 5 6/0 7 8" RR. Only one can come from standard input.',
    );
  }
  const board = await readBoard(boardArgument, sizeOf(options.size));
  const moves = orFail(verifyMoves(board, await readText(movesArgument, 'the moves'), notation));
  if (options.json) printJson({ solved: true, moveCount: moves.length });
  else print(`Solved in ${countOf(moves.length, 'move')}.`);
  return EXIT.done;
}

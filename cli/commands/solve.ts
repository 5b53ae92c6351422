import { makeMoves, NOTATIONS } from '../../shared/engine/notation.ts';
import { type Progress, solveAsync } from '../../shared/solver/index.ts';
import { countOf } from '../../shared/text.ts';
import { EXIT, orFail } from '../failure.ts';
import { joined, readBoard } from '../input.ts';
import { choice, readArguments, sizeOf, wholeNumber } from '../options.ts';
import { canRedraw, print, printJson } from '../output.ts';

/** A search that ends sooner than this shows no progress at all. */
const PROGRESS_EVERY_MS = 250;

/** A line on the terminal that follows the search. It goes on standard error, so a pipe does not hide it. */
function progressLine(): { show: (progress: Progress) => void; clear: () => void } {
  const { stderr } = process;
  let shownAt = performance.now();
  let visible = false;
  const clear = (): void => {
    if (visible) stderr.write('\r\x1b[K');
    visible = false;
  };
  process.once('exit', clear);
  const show = ({ nodes, atLeast }: Progress): void => {
    if (!canRedraw(stderr) || performance.now() - shownAt < PROGRESS_EVERY_MS) return;
    const line =
      nodes > 0
        ? `At least ${countOf(atLeast, 'move')}; ${countOf(nodes, 'position')} searched`
        : 'Preparing…';
    stderr.write(`\r${line.slice(0, (stderr.columns || 80) - 1)}\x1b[K`);
    shownAt = performance.now();
    visible = true;
  };
  return { show, clear };
}

export async function solve(args: string[]): Promise<number> {
  const { options, words } = readArguments(args, {
    size: 'string',
    notation: 'string',
    'max-nodes': 'string',
  });
  const notation = choice('--notation', options.notation, NOTATIONS) ?? 'blank';
  const maxNodes = wholeNumber('--max-nodes', options['max-nodes']);
  const board = await readBoard(joined(words), sizeOf(options.size));

  const progress = progressLine();
  const solution = await solveAsync(board, { maxNodes, onProgress: progress.show }).finally(progress.clear);
  const { moves, optimal } = orFail(solution);
  const text = makeMoves(moves, notation);

  if (options.json) printJson({ moves: text, moveCount: moves.length, optimal });
  else if (!process.stdout.isTTY) print(text);
  else if (moves.length === 0) print('This board is solved already.');
  else {
    const quality = optimal ? 'the fewest possible' : 'and there may be a shorter way';
    print(`${text}\n${countOf(moves.length, 'move')}, ${quality}. A letter says where the ${notation} goes.`);
  }
  return EXIT.done;
}

/** A solution made longer by `extra` moves, an even number: its first move, taken back and made again. */
export function padded(solution, extra) {
  const back = { U: 'D', D: 'U', L: 'R', R: 'L' }[solution[0]];
  return `${solution[0]}${back}`.repeat(extra / 2) + solution;
}

/** The key that makes the blank go each way: it pushes the tile from the other side. */
export const KEYS = { U: 'ArrowDown', D: 'ArrowUp', L: 'ArrowRight', R: 'ArrowLeft' };

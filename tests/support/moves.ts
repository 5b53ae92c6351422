/** A solution made longer by `extra` moves, an even number: its first move, taken back and made again. */
export function padded(solution, extra) {
  const back = { U: 'D', D: 'U', L: 'R', R: 'L' }[solution[0]];
  return `${solution[0]}${back}`.repeat(extra / 2) + solution;
}

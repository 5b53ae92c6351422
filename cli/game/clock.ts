/** The clock of a game, in milliseconds. Setting the computer's clock during a run does not move it. */
export function now(): number {
  return Math.round(performance.timeOrigin + performance.now());
}

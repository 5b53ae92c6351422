export const replay = {
  replay: 'Replay',
  play: 'Play',
  pause: 'Pause',
  stepBack: 'Step back',
  stepForward: 'Step forward',
  position: 'Position in the solve',
  moveOf: 'Move {move} of {total}',
  stillPrivate: 'Moves are private until the puzzle closes.',
  badReplay: 'These moves cannot be played on this board.',
};

export const result = {
  timeFromFirstTry: 'Your ranked time runs from your first try. This one took {time}.',
  timeWaited: 'Your ranked time includes the wait for the network. Your own clock showed {time}.',
  timeElsewhere: 'Your ranked time runs from when you first began this puzzle. Your own clock showed {time}.',
  untimedRetry: 'Only your first solve is timed, so this time is not ranked.',
  untimedNotStarted: 'The server did not hear when you began, so your time is not ranked. Your moves are.',
  untimedTooFast: 'That was over 30 moves a second, so your time is not ranked. Your moves are.',
  bestStands: 'Your best still counts. Moves: {moves}. Points: {points}.',
  closed: 'This puzzle closed before the solve reached the server.',
  tooLong: 'A solve of over 10,000 moves cannot be ranked.',
};

export const coach = {
  hint: 'Hint',
  hintIs: 'Hint: {move}',
  showSolution: 'Show solution',
  review: 'Review',
  thinking: 'Working it out…',
  shortest: 'A shortest solution: {moves|one:# move|# moves}.',
  notShortest: 'A quick solution: {moves|one:# move|# moves}. There may be a shorter one.',
  copyTile: 'Copy as the tiles move',
  copyBlank: 'Copy as the gap moves',
  reviewSummary: '{count|one:# move|# moves} led away from the goal. Each costs two. Best possible: {best}.',
  reviewPerfect: 'Every move led toward the goal.',
  reviewPartial:
    'The position was too hard to judge all the moves. The last {count|one:one is|# are} judged.',
  ledAway: 'led away',
  hintAgain: 'Ask for a hint whenever you like.',
};

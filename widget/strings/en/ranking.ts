export const ranking = {
  rankingChoice: 'Ranking',
  daily: 'Day',
  fastest: 'Fastest',
  weekly: 'Week',
  monthly: 'Month',
  allTime: 'All time',
  player: 'Player',
  you: 'You',
  nobodyYet: 'Nobody is ranked yet.',
  players: 'Players: {total}',
  previous: 'Previous',
  next: 'Next',
};

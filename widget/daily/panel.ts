/** A screen that takes the game's place in the daily element. Its name is also the key of its title. */
export interface Panel {
  name:
    | 'rankings'
    | 'statistics'
    | 'howToPlay'
    | 'yourSolveYesterday'
    | 'account'
    | 'playedBefore'
    | 'leagues'
    | 'keepStreak'
    | 'yourData';
  /** The puzzle whose solve is reviewed. */
  puzzleId?: string;
}

/** One language's words: every English key, each with the same `{slots}`. */
export type Translation = typeof import('./en/common.ts').common &
  typeof import('./en/notices.ts').notices &
  typeof import('./en/friends.ts').friends &
  typeof import('./en/account.ts').account &
  typeof import('./en/edition.ts').edition &
  typeof import('./en/contest.ts').contest &
  typeof import('./en/forms.ts').forms &
  typeof import('./en/ranking.ts').ranking &
  typeof import('./en/result.ts').result &
  typeof import('./en/leagues.ts').leagues &
  typeof import('./en/replay.ts').replay &
  typeof import('./en/practice.ts').practice &
  typeof import('./en/coach.ts').coach &
  typeof import('./en/signIn.ts').signIn &
  typeof import('./en/guide.ts').guide &
  typeof import('./en/learn.ts').learn;

/** The words of races and of team games, which only their tags fetch. A key may be in both, with two meanings. */
export interface LiveTranslation {
  race: typeof import('./en/race.ts').race;
  teams: typeof import('./en/teams.ts').teams;
}

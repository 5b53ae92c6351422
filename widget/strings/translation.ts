import type { account } from './en/account.ts';
import type { coach } from './en/coach.ts';
import type { common } from './en/common.ts';
import type { contest } from './en/contest.ts';
import type { edition } from './en/edition.ts';
import type { forms } from './en/forms.ts';
import type { guide } from './en/guide.ts';
import type { leagues } from './en/leagues.ts';
import type { learn } from './en/learn.ts';
import type { practice } from './en/practice.ts';
import type { race } from './en/race.ts';
import type { ranking } from './en/ranking.ts';
import type { replay } from './en/replay.ts';
import type { result } from './en/result.ts';
import type { signIn } from './en/signIn.ts';
import type { teams } from './en/teams.ts';

/** One language's words: every English key, each with the same `{slots}`. */
export type Translation = typeof common &
  typeof account &
  typeof edition &
  typeof contest &
  typeof forms &
  typeof ranking &
  typeof result &
  typeof leagues &
  typeof replay &
  typeof practice &
  typeof coach &
  typeof signIn &
  typeof guide &
  typeof learn;

/** The words of races and of team games, which only their tags fetch. A key may be in both, with two meanings. */
export interface LiveTranslation {
  race: typeof race;
  teams: typeof teams;
}

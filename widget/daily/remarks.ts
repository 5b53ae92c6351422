import type { Score } from '../../shared/contract/scores.ts';
import { formatTime } from '../../shared/engine/time.ts';
import type { SlideboardElement } from '../core/element.ts';
import { result as strings } from '../strings/en/result.ts';
import { agreedTime } from './agreed-time.ts';
import type { Play, Verdict } from './saved.ts';

const UNTIMED = {
  retry: 'untimedRetry',
  not_started: 'untimedNotStarted',
  too_fast: 'untimedTooFast',
} as const;
const REFUSALS = { puzzle_closed: 'closed', too_large: 'tooLong', banned: 'banned' } as const;

function aboutTime(host: SlideboardElement, { game, tries }: Play, score: Score, waited?: boolean): string[] {
  const t = host.words(strings);
  if (score.timeMs === null) return [t(UNTIMED[score.untimedReason ?? 'retry'] ?? 'untimedRetry')];
  if (agreedTime(game, score) !== undefined) return [];
  const own = game.elapsed(0);
  return [
    t(tries > 1 ? 'timeFromFirstTry' : waited ? 'timeWaited' : 'timeElsewhere', { time: formatTime(own) }),
  ];
}

/** Why the server's answer is not what the board and the clock would suggest. */
export function remarksOn(
  host: SlideboardElement,
  play: Play,
  { score, refusal, waited }: Partial<Verdict>,
): string[] {
  const t = host.words(strings);
  if (refusal) return [t(REFUSALS[refusal as keyof typeof REFUSALS] ?? 'failed')];
  if (!score) return [];
  const { moveCount: moves, points } = score.best;
  return [
    ...(moves < score.moveCount ? [t('bestStands', { moves, points })] : []),
    ...(score.league?.membership === 'removed' ? [t('leagueRemoved')] : []),
    ...(score.league?.membership === 'none' ? [t('leagueTooMany')] : []),
    ...aboutTime(host, play, score, waited),
  ];
}

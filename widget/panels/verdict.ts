// Which solve a result is about, and why the server's word may not be what the player expects.

import type { Result } from '../../shared/contract/today.ts';
import { splits } from '../../shared/engine/splits.ts';
import { formatTime } from '../../shared/engine/time.ts';
import type { Translate } from '../core/language.ts';
import { agreedTime, type Progress, timeOfBest } from '../daily/progress.ts';
import { listOf } from '../store/lists.ts';
import type { Snapshot } from '../store/snapshot.ts';
import type { result } from '../strings/en/result.ts';

/** The figures that the card shows and that Share sends. They are those of one solve. */
export interface Headline {
  moveCount: number;
  timeMs: number | undefined;
  splits: number[];
  /** Set if these are the figures of the player's best, as the server knows it. */
  best: Result | undefined;
  /** It has no rank, and none is on its way. */
  isUnranked: boolean;
}

/** The player's best, unless the solve on the board is shorter: it may be unsent, refused or hidden. */
export function headlineOf(progress: Progress): Headline | undefined {
  const { best, finish, ownSolve, game } = progress;
  if (ownSolve && (!best || ownSolve.moveCount < best.moveCount)) {
    const { receipt } = ownSolve;
    // A score that has not become the player's best is hidden.
    const isUnranked = !!(progress.helped || receipt) && (!!best || !receipt?.score);
    return { ...ownSolve, splits: splits(game.scramble, game.history), best: undefined, isUnranked };
  }
  if (!best)
    return finish && { moveCount: finish.moveCount, timeMs: undefined, splits: [], best, isUnranked: true };
  const ownTime = ownSolve?.moveCount === best.moveCount ? ownSolve.timeMs : undefined;
  return {
    moveCount: best.moveCount,
    timeMs: timeOfBest(progress) ?? ownTime,
    splits: listOf(best.splits),
    best,
    isUnranked: best.rank === null,
  };
}

type Words = Translate<typeof result>;

/** Why no rank is shown. */
export function whyUnranked({ ownSolve, finish }: Progress): Parameters<Words>[0] {
  if (ownSolve?.delivery === 'sending') return 'sending';
  if (ownSolve?.delivery === 'waiting') return 'waitingShort';
  return (ownSolve ? ownSolve.receipt?.finish : finish) ? 'keepsStreak' : 'unranked';
}

/**
 * The ranks of the player's best: among people, unless they are set apart. On a league's page
 * that one comes first, and each says whose it is.
 */
export function describeRanks(t: Translate, { best, league }: Progress): { label?: string; text: string }[] {
  const say = (place: Pick<Result, 'rank' | 'total' | 'people'>): string => {
    const { rank, total } = place.people ?? place;
    return t('rankOf', { rank: rank ?? 0, total });
  };
  if (!best?.rank) return [];
  if (!league) return [{ text: say(best) }];
  const everyone = { label: t('everyone'), text: say(best) };
  return league.rank ? [{ label: league.name, text: say(league) }, everyone] : [everyone];
}

/** What is special about the result, the rarest first. */
export function markOf(progress: Progress, snapshot: Snapshot | undefined): Parameters<Words>[0] | undefined {
  const { puzzle, ownSolve } = progress;
  const { moveCount = 0, best } = headlineOf(progress) ?? {};
  if (ownSolve ? ownSolve.moveCount > moveCount : best && !puzzle.contest) return 'yourBest';
  const { score, before } = ownSolve?.receipt ?? {};
  if (!best?.rank || !score || !before?.bests) return undefined;
  const record = before.bests[puzzle.difficulty];
  if (Object.keys(before.bests).length === 0) return 'firstEver';
  const wasUnderPar = snapshot?.puzzles.some(
    ({ difficulty, par }) => (before.bests[difficulty] ?? par) < par,
  );
  if (moveCount < puzzle.par && !wasUnderPar) return 'firstUnderPar';
  return record && moveCount < record ? 'newBest' : undefined;
}

const UNTIMED = {
  retry: 'untimedRetry',
  not_started: 'untimedNotStarted',
  too_fast: 'untimedTooFast',
} as const;
const REFUSALS = { puzzle_closed: 'closed', too_large: 'tooLong' } as const;
/** A ban has a notice of its own, and an edition tells a visitor itself that they are not ranked. */
const TOLD_ELSEWHERE = ['banned', 'not_vouched'];

function aboutTime(t: Translate<typeof result>, progress: Progress): string | undefined {
  const { ownSolve, best, tries } = progress;
  const { score, waited } = ownSolve?.receipt ?? {};
  const isApart = score ? score.untimedReason === 'retry' : timeOfBest(progress) === null;
  if (isApart && best?.timeMs) return t('firstSolveTimed', { time: formatTime(best.timeMs) });
  if (!ownSolve || !score || agreedTime(ownSolve) !== undefined) return undefined;
  if (score.timeMs === null) return t(UNTIMED[score.untimedReason ?? 'retry'] ?? 'untimedRetry');
  const reason = tries > 1 ? 'timeFromFirstTry' : waited ? 'timeWaited' : 'timeElsewhere';
  return t(reason, { time: formatTime(ownSolve.timeMs) });
}

/** Why the server's word is not what the board and the clock would suggest. */
export function remarksOn(t: Translate<typeof result>, progress: Progress, isClosed: boolean): string[] {
  const { puzzle, best, league, ownSolve, isSolved } = progress;
  const { refusal, score, finish, helped } = ownSolve?.receipt ?? {};
  const cardShowsBest = isSolved && headlineOf(progress)?.best;
  return [
    refusal && !TOLD_ELSEWHERE.includes(refusal) && t(REFUSALS[refusal as keyof typeof REFUSALS] ?? 'failed'),
    best?.rank && !cardShowsBest && t('bestStands', { moves: best.moveCount, points: best.points }),
    finish && !helped && !puzzle.contest && t('lateFinish'),
    puzzle.contest && (finish ?? progress.finish) && !best && t('contestLate'),
    puzzle.contest && best && !ownSolve && t('contestFirstSolve'),
    puzzle.contest && best?.rank && !isClosed && t('contestEntered'),
    league?.membership === 'none' && score?.league?.membership === 'none' && t('leagueTooMany'),
    aboutTime(t, progress),
  ].filter((remark): remark is string => !!remark);
}

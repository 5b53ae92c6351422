// What the sheet says about a solved puzzle.
import { html, type TemplateResult } from 'lit';
import type { Result } from '../../shared/contract/today.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { timeOrDash } from '../board/meter.ts';
import { figures } from '../core/controls.ts';
import type { Translate } from '../core/language.ts';
import { describeRanks } from '../daily/cards.ts';
import { agreedTime, type Progress, timeOfBest } from '../daily/progress.ts';
import type { Receipt } from '../store/plays.ts';
import type { result } from '../strings/en/result.ts';

/** The figures that the card shows and that Share sends. They are those of one solve. */
export interface Headline {
  moveCount: number;
  timeMs: number | undefined;
  /** Set if these are the figures of the player's best, as the server knows it. */
  best: Result | undefined;
}

/** The player's best, unless the solve on the board is shorter: it may be unsent, refused or hidden. */
export function headlineOf(progress: Progress): Headline | undefined {
  const { best, finish, ownSolve } = progress;
  if (ownSolve && (!best || ownSolve.moveCount < best.moveCount)) return { ...ownSolve, best: undefined };
  if (!best) return finish && { moveCount: finish.moveCount, timeMs: undefined, best };
  const ownTime = ownSolve?.moveCount === best.moveCount ? ownSolve.timeMs : undefined;
  return { moveCount: best.moveCount, timeMs: timeOfBest(progress) ?? ownTime, best };
}

type Words = Translate<typeof result>;

/** Why no rank is shown. */
function whyUnranked({ ownSolve, finish }: Progress): Parameters<Words>[0] {
  if (ownSolve?.delivery === 'sending') return 'sending';
  if (ownSolve?.delivery === 'waiting') return 'waitingShort';
  return (ownSolve ? ownSolve.receipt?.finish : finish) ? 'keepsStreak' : 'unranked';
}

function renderRanks(t: Words, progress: Progress): TemplateResult {
  const ranks = headlineOf(progress)?.best ? describeRanks(t, progress) : [];
  return html`<div class="ranks">
    ${ranks.map(({ label, text }) => html`<p>${label && html`<bdi>${label}</bdi> · `}<b>${text}</b></p>`)}
    ${ranks.length === 0 ? html`<p><b>${t(whyUnranked(progress))}</b></p>` : ''}
  </div>`;
}

export function renderResult(t: Words, progress: Progress, streak: number | undefined): TemplateResult {
  const { puzzle, ownSolve } = progress;
  const { moveCount = 0, timeMs, best } = headlineOf(progress) ?? {};
  const isNewBest =
    best?.rank &&
    ownSolve?.receipt?.score?.moveCount === moveCount &&
    moveCount < (ownSolve.receipt.bestBefore ?? 0);
  const isBestOlder = ownSolve && ownSolve.moveCount > moveCount;
  const { optimal } = puzzle;
  const facts = [
    isBestOlder && t('thisTry', { moves: ownSolve.moveCount }),
    optimal && `${t('bestPossible', { moves: optimal })}${optimal === moveCount ? ` ★ ${t('perfect')}` : ''}`,
  ];
  return html`<h3>${t(isNewBest ? 'newBest' : isBestOlder || (!ownSolve && best && !puzzle.contest) ? 'yourBest' : 'congratulations')}</h3>
    ${renderRanks(t, progress)}
    ${figures('result', [
      [t('moves'), moveCount],
      [t('time'), timeOrDash(timeMs)],
      [t('par'), puzzle.par],
      [t('points'), best?.rank ? best.points : '–'],
    ])}
    <p class="row facts">
      ${streak ? html`<b>${t('streakOf', { days: streak })}</b>` : ''}
      ${facts.map((fact) => (fact ? html`<span class="quiet">${fact}</span>` : ''))}
    </p>`;
}

const UNTIMED = {
  retry: 'untimedRetry',
  not_started: 'untimedNotStarted',
  too_fast: 'untimedTooFast',
} as const;
/** A ban has a notice of its own. */
const REFUSALS = { puzzle_closed: 'closed', too_large: 'tooLong', banned: 'unranked' } as const;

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
    // An edition tells a visitor itself that they are not ranked.
    refusal && refusal !== 'not_vouched' && t(REFUSALS[refusal as keyof typeof REFUSALS] ?? 'failed'),
    best?.rank && !cardShowsBest && t('bestStands', { moves: best.moveCount, points: best.points }),
    finish && !helped && !puzzle.contest && t('lateFinish'),
    puzzle.contest && (finish ?? progress.finish) && !best && t('contestLate'),
    puzzle.contest && best && !ownSolve && t('contestFirstSolve'),
    puzzle.contest && best?.rank && !isClosed && t('contestEntered'),
    league?.membership === 'none' && score?.league?.membership === 'none' && t('leagueTooMany'),
    aboutTime(t, progress),
  ].filter((remark): remark is string => !!remark);
}

/** What became of a solve that waited on this device while its puzzle closed. Nothing if it was ranked. */
export function remarkOnEarlier(
  t: Translate<typeof result>,
  { finish, refusal }: Receipt,
): string | undefined {
  if (finish) return t('earlierKept');
  return refusal === 'puzzle_closed' ? t('earlierLost') : undefined;
}

// What the daily puzzle has to tell the player under its board.

import { nothing } from 'lit';
import { signedOutNotice } from '../account/signed-out.ts';
import { button, notice } from '../core/controls.ts';
import type { Translate } from '../core/language.ts';
import { now } from '../core/now.ts';
import { explain, retryButton } from '../core/status.ts';
import type { TodayLoad } from '../core/today-load.ts';
import type { Store } from '../store/store.ts';
import type { Outbox } from './outbox.ts';
import { isHidden, type Progress } from './progress.ts';

interface NoticeContext {
  store: Store;
  today: TodayLoad;
  outbox: Outbox;
  progress: Progress | undefined;
  /** Another notice says why nothing reaches the server. */
  isExplained: boolean | undefined;
  /** Set while the board shows another puzzle than today's. */
  takeNewPuzzle: (() => void) | undefined;
  signIn(): void;
}

export function renderNotices(t: Translate, context: NoticeContext): unknown[] {
  const { store, today, outbox, progress, isExplained, takeNewPuzzle, signIn } = context;
  const isPlaying = progress?.game.state === 'playing';
  const hasClosed = isPlaying && Date.parse(progress.puzzle.closesAt) <= store.now();
  const isSignedOut = store.signedOutName !== undefined;
  const isBanned = today.snapshot?.player?.banned;
  const sendNow = button(t('sendNow'), () => outbox.flush(), { disabled: now() < outbox.quietUntil });
  const isWaiting = !isExplained && outbox.hasWaitingSolve;
  const isUnconfirmed =
    !isExplained && isPlaying && !hasClosed && progress.unconfirmedStart && outbox.isHeldUp;
  // The notices about what waits to be sent already say that the server is out of reach.
  const copyError =
    !isExplained && progress && !isUnconfirmed && (progress.best || !isWaiting) && today.error;
  return [
    takeNewPuzzle &&
      notice(
        `${hasClosed ? `${t('hasClosed')} ` : ''}${t('newPuzzle')}`,
        button(t('playNew'), takeNewPuzzle),
      ),
    hasClosed && !takeNewPuzzle && notice(t('hasClosed')),
    isUnconfirmed && notice(t('clockUnconfirmed')),
    isWaiting && (isSignedOut ? notice(t('waitingForPlayer')) : notice(t('waiting'), sendNow)),
    signedOutNotice(t, store, signIn),
    isBanned ? notice(t('banned')) : progress && isHidden(progress) && notice(t('scoreHidden')),
    today.league?.name === null && notice(t('noSuchLeague')),
    today.league?.membership === 'removed' && notice(t('leagueRemoved')),
    copyError && notice(`${explain(t, copyError)} ${t('lastCopy')}`, retryButton(t, today)),
  ].map((shown) => shown || nothing);
}

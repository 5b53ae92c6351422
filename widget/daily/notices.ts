// What the daily puzzle tells the player under its board. What it says of the network needs no other file.

import { html, nothing } from 'lit';
import { button, notice } from '../core/controls.ts';
import { lazy } from '../core/lazy.ts';
import { now } from '../core/now.ts';
import { explain, retryButton } from '../core/status.ts';
import type { TodayLoad } from '../core/today-load.ts';
import type { View } from '../core/view.ts';
import type { Receipt } from '../store/plays.ts';
import type { Outbox } from './outbox.ts';
import type { Progress } from './progress.ts';

export interface NoticeContext {
  today: TodayLoad;
  outbox: Outbox;
  progress: Progress | undefined;
  /** The answer to a solve of another puzzle than the one on the board. */
  earlier: Receipt | undefined;
  /** Set while the board shows another puzzle than today's. */
  takeNewPuzzle: (() => void) | undefined;
  signIn(): void;
}

export function renderNotices(view: View, context: NoticeContext): unknown[] {
  const t = view.words();
  const { store, widget } = view;
  const { today, outbox, progress } = context;
  // The edition's notes say why nothing reaches the server.
  const isExplained = widget.edition?.tokenNeed === 'expired';
  const isOpenGame = progress?.game.state === 'playing' && Date.parse(progress.puzzle.closesAt) > store.now();
  const sendNow = button(t('sendNow'), () => outbox.flush(), { disabled: now() < outbox.quietUntil });
  const isWaiting = !isExplained && outbox.hasWaitingSolve;
  const isUnconfirmed = !isExplained && isOpenGame && progress.unconfirmedStart && outbox.isHeldUp;
  // The notices about what waits to be sent already say that the server is out of reach.
  const copyError =
    !isExplained && progress && !isUnconfirmed && (progress.best || !isWaiting) && today.error;
  // This also fetches the file during play, so that the result is whole even if the network goes.
  const mayHaveNews = !store.isNewcomer || progress?.tries || today.league?.name === null;
  return [
    mayHaveNews && lazy('panels', html`<slideboard-news .context=${context}></slideboard-news>`, ''),
    isUnconfirmed && notice(t('clockUnconfirmed')),
    isWaiting &&
      (store.signedOutName === undefined ? notice(t('waiting'), sendNow) : notice(t('waitingForPlayer'))),
    copyError && notice(`${explain(t, copyError)} ${t('lastCopy')}`, retryButton(t, today)),
  ].map((shown) => shown || nothing);
}

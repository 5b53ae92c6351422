// What the daily puzzle tells the player under its board. Only that a solve is waiting needs no other file.

import { html } from 'lit';
import { button, notice } from '../core/controls.ts';
import { lazy } from '../core/lazy.ts';
import { now } from '../core/now.ts';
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
  const sendNow = button(t('sendNow'), () => outbox.flush(), { disabled: now() < outbox.quietUntil });
  // Other notices say why a solve waits for a sign-in.
  const isWaiting =
    outbox.hasWaitingSolve && widget.edition?.tokenNeed !== 'expired' && store.signedOutName === undefined;
  // This also fetches the file during play, so that the result is whole even if the network goes.
  const mayHaveNews =
    !store.isNewcomer || progress?.tries || today.league?.name === null || (progress && today.error);
  return [
    mayHaveNews ? lazy('panels', html`<slideboard-news .context=${context}></slideboard-news>`, '') : '',
    isWaiting ? notice(t('waiting'), sendNow) : '',
  ];
}

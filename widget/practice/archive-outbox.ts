// A solve of a past daily puzzle goes through the outbox as a finish, which may mend the streak.
import { nothing } from 'lit';
import { signedOutNotice } from '../account/signed-out.ts';
import { visitWindow } from '../account/window.ts';
import { button, notice } from '../core/controls.ts';
import type { View } from '../core/view.ts';
import { Outbox } from '../daily/outbox.ts';
import { findUnsentSolve, loadReceipt } from '../store/plays.ts';
import { notices } from '../strings/en/notices.ts';
import { practice as strings } from '../strings/en/practice.ts';

export class ArchiveOutbox {
  private readonly outbox: Outbox;

  constructor(private readonly host: View) {
    this.outbox = new Outbox(host, undefined, true);
  }

  /** A newcomer has no streak, so no player is made for them. */
  addSolve(puzzleId: string, moves: string): void {
    const { token, isNewcomer } = this.host.store;
    if (token || !isNewcomer) this.outbox.addSolve({ puzzleId, moves, difficulty: 'archive', helped: true });
  }

  /** Says what has become of the solve on the board. */
  render(puzzleId: string, moves: string): unknown {
    const { store, widget } = this.host;
    const t = this.host.words(strings);
    const unsent = findUnsentSolve(store.storage, puzzleId, moves);
    if (unsent && store.signedOutName !== undefined)
      return [
        notice(this.host.words(notices)('waitingForPlayer')),
        signedOutNotice(this.host, () => visitWindow(widget, 'sign-in')),
      ];
    if (unsent?.waited)
      return notice(
        t('waiting'),
        button(t('sendNow'), () => this.outbox.flush()),
      );
    if (unsent) return notice(t('loading'));
    const receipt = loadReceipt(store.storage, { id: puzzleId, difficulty: 'archive' });
    if (!receipt) return nothing;
    if (receipt.finish) return notice(t('dayCounts'));
    const { refusal } = receipt;
    return notice(t(refusal === 'puzzle_closed' ? 'dayTooOld' : refusal === 'banned' ? refusal : 'failed'));
  }
}

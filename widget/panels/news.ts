import { nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { signedOutNotice } from '../account/signed-out.ts';
import { button, notice } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { View } from '../core/view.ts';
import type { NoticeContext } from '../daily/notices.ts';
import type { Progress } from '../daily/progress.ts';
import { notices } from '../strings/en/notices.ts';

/** Whether a moderator has hidden the player's best, or the better solve on the board. */
function isHidden({ best, ownSolve }: Progress): boolean {
  return (
    !!best && (best.rank === null || (!!ownSolve?.receipt?.score && ownSolve.moveCount < best.moveCount))
  );
}

/** The notices of what has happened to the puzzle, the player or their league. */
class NewsView extends View {
  @property({ attribute: false }) context!: NoticeContext;

  protected override render(): unknown[] {
    const t = this.words(notices);
    const { today, progress, earlier, takeNewPuzzle, signIn } = this.context;
    const hasClosed =
      progress?.game.state === 'playing' && Date.parse(progress.puzzle.closesAt) <= this.store.now();
    return [
      takeNewPuzzle &&
        notice(
          `${hasClosed ? `${t('hasClosed')} ` : ''}${t('newPuzzle')}`,
          button(t('playNew'), takeNewPuzzle),
        ),
      hasClosed && !takeNewPuzzle && notice(t('hasClosed')),
      earlier?.finish && notice(t('earlierKept')),
      earlier?.refusal === 'puzzle_closed' && notice(t('earlierLost')),
      signedOutNotice(this, signIn),
      today.snapshot?.player?.banned
        ? notice(t('banned'))
        : progress && isHidden(progress) && notice(t('scoreHidden')),
      today.league?.name === null && notice(t('noSuchLeague')),
      today.league?.membership === 'removed' && notice(t('leagueRemoved')),
    ].map((shown) => shown || nothing);
  }
}

define('slideboard-news', NewsView);

import { html, nothing } from 'lit';
import { property, state } from 'lit/decorators.js';
import { signedOutNotice } from '../account/signed-out.ts';
import { button, notice } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { explain, retryButton } from '../core/status.ts';
import { View } from '../core/view.ts';
import type { NoticeContext } from '../daily/notices.ts';
import type { Progress } from '../daily/progress.ts';
import { duelStrings, renderPace } from '../friends/duel.ts';
import friendStyles from '../friends/friends.css';
import { renderFriendsNews } from '../friends/news.ts';
import { offerToJoin } from '../leagues/joining.ts';
import { notices } from '../strings/en/notices.ts';
import styles from './news.css';

/** Whether a moderator has hidden the player's best, or the better solve on the board. */
function isHidden({ best, ownSolve }: Progress): boolean {
  return (
    !!best && (best.rank === null || (!!ownSolve?.receipt?.score && ownSolve.moveCount < best.moveCount))
  );
}

/** The notices of what has happened to the puzzle, the player, their friends or their league, and of the network. */
class NewsView extends View {
  static override styles = [styles, friendStyles];

  @property({ attribute: false }) context!: NoticeContext;
  @state() private isAskingToLeave = false;

  protected override render(): unknown[] {
    const t = this.words(notices);
    const { today, progress, earlier, takeNewPuzzle, signIn } = this.context;
    const hasClosed =
      progress?.game.state === 'playing' && Date.parse(progress.puzzle.closesAt) <= this.store.now();
    const isPlaying = progress?.game.state === 'playing';
    const { challenge } = progress ?? {};
    return [
      isPlaying && challenge && renderPace(this.words(duelStrings), challenge, progress.game),
      progress && !isPlaying && !challenge && renderFriendsNews(this, progress),
      takeNewPuzzle &&
        this.renderNewPuzzle(takeNewPuzzle, isPlaying && !hasClosed && !progress.helped, hasClosed),
      hasClosed && !takeNewPuzzle && notice(t('hasClosed')),
      earlier?.finish && notice(t('earlierKept')),
      earlier?.refusal === 'puzzle_closed' && notice(t('earlierLost')),
      signedOutNotice(this, signIn),
      today.snapshot?.player?.banned
        ? notice(t('banned'))
        : progress && isHidden(progress) && notice(t('scoreHidden')),
      today.league?.name === null && notice(t('noSuchLeague')),
      today.league?.membership === 'removed' && notice(t('leagueRemoved')),
      !isPlaying && this.renderJoin(),
      ...this.renderNetwork(isPlaying && !hasClosed),
    ].map((shown) => shown || nothing);
  }

  /** Taking the new puzzle ends the game on the board, so it asks first if that could still be ranked. */
  private renderNewPuzzle(take: () => void, isOpenGame: boolean, hasClosed: boolean): unknown {
    const t = this.words(notices);
    const ask = (isAsking: boolean): void => {
      this.isAskingToLeave = isAsking;
      this.widget.focusOn(isAsking ? '.notice .decline' : '.board');
    };
    const leave = (): void => {
      this.isAskingToLeave = false;
      take();
    };
    const answers = [
      button(t('giveUp'), leave),
      button(t('keepPlaying'), () => ask(false), { kind: 'decline' }),
    ];
    if (isOpenGame && this.isAskingToLeave)
      return notice(t('leaveOpenGame'), html`<div class="actions">${answers}</div>`);
    return notice(
      `${hasClosed ? `${t('hasClosed')} ` : ''}${t('newPuzzle')}`,
      button(t('playNew'), isOpenGame ? () => ask(true) : leave),
    );
  }

  /** A solve on this page joins its league by itself. One from elsewhere takes a tap. */
  private renderJoin(): unknown {
    const { today, progress } = this.context;
    const { best, ownSolve } = progress ?? {};
    const isSettled =
      !ownSolve || (ownSolve.delivery === 'done' && ownSolve.receipt?.league !== today.league?.id);
    const offer = isSettled && offerToJoin(today.league, best);
    return offer && html`<div class="notice joining" part="notice">${offer}</div>`;
  }

  private renderNetwork(isOpenGame: boolean): unknown[] {
    const t = this.words(notices);
    const { today, outbox, progress } = this.context;
    // The edition's notes say why nothing reaches the server.
    if (this.widget.edition?.tokenNeed === 'expired') return [];
    const isWaiting = outbox.hasWaitingSolve;
    const isUnconfirmed = isOpenGame && progress?.unconfirmedStart && outbox.isHeldUp;
    // The notices about what waits to be sent already say that the server is out of reach.
    const copyError = progress && !isUnconfirmed && (progress.best || !isWaiting) && today.error;
    return [
      isUnconfirmed && notice(t('clockUnconfirmed')),
      isWaiting && this.store.signedOutName !== undefined && notice(t('waitingForPlayer')),
      copyError && notice(`${explain(t, copyError)} ${t('lastCopy')}`, retryButton(t, today)),
    ];
  }
}

define('slideboard-news', NewsView);

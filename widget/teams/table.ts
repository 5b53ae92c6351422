import { html, type TemplateResult } from 'lit';
import { playTurn } from '../../shared/client/calls/games.ts';
import type { Team, TeamGame } from '../../shared/contract/games.ts';
import { type Board, solvedBoard } from '../../shared/engine/board.ts';
import { toLetters } from '../../shared/engine/move.ts';
import { type BoardProps, BoardView } from '../board/board.ts';
import { button, figures } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import { type Actions, textInput } from '../core/forms.ts';
import { Draft, forgetDraft } from './draft.ts';
import type { LiveGame } from './live-game.ts';
import { isMyTurn } from './slots.ts';
import { describeAllowance, describeSeconds, describeStatus, wordsOf } from './words.ts';

type Turn = NonNullable<TeamGame['turn']>;

const HOUR_SECONDS = 3600;
const DAY_SECONDS = 86_400;

/** A running game's board, and the turn that the player makes on it. */
export class Table {
  readonly board: BoardView;
  private draft: Draft | undefined;
  private sending = false;

  constructor(
    private readonly host: SlideboardElement,
    private readonly live: LiveGame,
    private readonly actions: Actions,
  ) {
    this.board = new BoardView(host);
  }

  render(game: TeamGame, turn: Turn): TemplateResult {
    const { host } = this;
    const t = wordsOf(host);
    const { width, height, movesPerTurn } = game.settings;
    const team = game.teams.find(({ tiles }) => tiles);
    const board = team?.tiles ? { width, height, tiles: team.tiles } : undefined;
    if (!board || !isMyTurn(game)) this.draft = undefined;
    else if (this.draft?.turn.number !== turn.number)
      this.draft = new Draft(
        host.server.store,
        { game: game.id, number: turn.number, most: movesPerTurn },
        board,
      );
    const { draft } = this;
    const meter = figures('meter', [
      [t('moves'), team ? (team.moveCount ?? 0) + (draft?.moves.length ?? 0) : '–'],
      [t('turn'), turn.number],
      [t('timeLeft'), this.renderTimeLeft(turn)],
    ]);
    return html`${meter}${this.board.render(this.propsOf(game, board))}
      ${draft ? this.renderControls(draft, movesPerTurn) : this.renderWait(game, team)}
      ${this.actions.renderOutcome('turn')}`;
  }

  private propsOf({ settings }: TeamGame, board: Board | undefined): BoardProps {
    const { host, draft } = this;
    const card = html`<p>${wordsOf(host)('hiddenBoards')}</p>`;
    if (!board) return { board: () => solvedBoard(settings), covered: true, card };
    if (!draft) return { board: () => board };
    return {
      board: () => draft.puzzle,
      move: (move) => this.edit(() => draft.move(move)),
      undo: this.takeBack,
    };
  }

  private renderControls(draft: Draft, most: number): TemplateResult {
    const { host } = this;
    const t = wordsOf(host);
    const count = draft.moves.length;
    const send = (): Promise<void> => this.actions.run('turn', () => this.send(draft));
    const comment = (text: string): void => {
      draft.comment = text;
      draft.save();
    };
    return html`<p class="middle"><b>${t(count ? 'turnSoFar' : 'turnHelp', { count, most, allowed: describeAllowance(host, most) })}</b></p>
      <div class="actions" part="actions">
        ${button(t('takeBack'), this.takeBack, { disabled: count === 0 })}
        ${button(t('sendTurn'), send, { kind: 'primary', disabled: count === 0 })}
        ${this.board.picture.renderToggle()}
      </div>
      ${textInput(t('turnComment'), draft.comment, comment)}`;
  }

  private renderWait(game: TeamGame, team: Team | undefined): TemplateResult {
    const { host } = this;
    return html`<p class="middle">${team?.solved ? wordsOf(host)('teamSolved') : describeStatus(host, game)}</p>`;
  }

  /** A clock for the last two hours. Before that, whole hours or days. */
  private renderTimeLeft({ deadline }: Turn): unknown {
    const { host } = this;
    const left = Date.parse(deadline) - host.server.now();
    const seconds = left / 1000;
    if (seconds <= 2 * HOUR_SECONDS)
      return html`<slideboard-clock .until=${Date.now() + left}></slideboard-clock>`;
    const unit = seconds > 2 * DAY_SECONDS ? DAY_SECONDS : HOUR_SECONDS;
    return describeSeconds(host, Math.floor(seconds / unit) * unit);
  }

  private readonly takeBack = (): void => {
    if (this.edit(() => !!this.draft?.takeBack())) this.host.announce(wordsOf(this.host)('undone'));
  };

  /** A turn on its way stays as it was sent. */
  private edit(change: () => boolean): boolean {
    const changed = !this.sending && change();
    if (changed) this.draft?.save();
    return changed;
  }

  /** If it fails, the draft stays. Sending it again is safe, as a turn carries its number. */
  private async send({ turn, moves, comment }: Draft): Promise<void> {
    this.sending = true;
    try {
      await this.live.change(playTurn, {
        number: turn.number,
        moves: toLetters(moves),
        comment: comment.trim() || null,
      });
    } finally {
      this.sending = false;
    }
    forgetDraft(this.host.server.store, turn.game);
    this.host.focusOn('h2');
  }
}

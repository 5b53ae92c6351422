import { html, type TemplateResult } from 'lit';
import { deleteGame, leaveGame, resignGame } from '../../shared/client/calls/games.ts';
import type { TeamGame } from '../../shared/contract/games.ts';
import { define } from '../core/define.ts';
import { type GameChange, GamePart } from './game-part.ts';
import { isPlaying, slotsOf } from './slots.ts';

/** The ways out of a game, for its players: leaving, resigning and deleting. */
class Leaving extends GamePart {
  protected override render(): TemplateResult | '' {
    const { game } = this;
    if (!isPlaying(game) || game.status === 'finished') return '';
    return html`<section>${this.renderChoice(game)}${this.actions.renderOutcome('exit')}</section>`;
  }

  private renderChoice(game: TeamGame): TemplateResult {
    const { t, live, actions } = this;
    const running = game.status === 'running';
    const canDelete = !running && game.me.role === 'master';
    // The last of a running team can only resign, and the last in a setup only delete.
    const company = running ? (game.teams[(game.me.team ?? 1) - 1]?.slots ?? []) : slotsOf(game);
    const alone = company.filter(({ player }) => player).length === 1;
    const leave = this.exit({ send: () => live.change(leaveGame), isDone: (now) => !isPlaying(now) });
    const resign = this.exit({ send: () => live.change(resignGame), isDone: ({ result }) => !!result });
    const remove = (): Promise<void> =>
      actions.run('exit', async () => {
        await this.store.call(deleteGame, game.id);
        this.navigation.openGame(undefined, t('gameDeleted'));
      });
    const question =
      actions.renderQuestion(
        'leaving',
        t(running ? 'leaveWarning' : 'leaveSetupWarning'),
        t('leaveConfirm'),
        leave,
      ) ??
      actions.renderQuestion(
        'resigning',
        t(alone ? 'resignAloneWarning' : 'resignWarning'),
        t('resignConfirm'),
        resign,
      ) ??
      (canDelete &&
        actions.renderQuestion('deleting', t('deleteGameWarning'), t('deleteGameConfirm'), remove));
    if (question) return question;
    return html`<div class="row">
      ${running ? actions.renderAsk('resigning', t('resign')) : ''}
      ${alone ? '' : actions.renderAsk('leaving', t('leaveGame'))}
      ${canDelete ? actions.renderAsk('deleting', t('deleteGame')) : ''}
    </div>`;
  }

  /** The focus goes to the top of the page, where the news or the game's result says what was done. */
  private exit(change: GameChange): () => void {
    const conclude = (): void => {
      this.actions.closeQuestion();
      this.widget.focusOn('h2', { scroll: true });
    };
    return () => this.perform('exit', { ...change, conclude });
  }
}

define('slideboard-leaving', Leaving);

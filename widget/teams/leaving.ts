import { html, type TemplateResult } from 'lit';
import { deleteGame, leaveGame, resignGame } from '../../shared/client/calls/games.ts';
import type { TeamGame } from '../../shared/contract/games.ts';
import { define } from '../core/define.ts';
import { Confirmation } from '../forms/confirmation.ts';
import { type Deed, GamePart } from './game-part.ts';
import { isPlaying, slotsOf } from './slots.ts';

/** The ways out of a game, for its players: leaving, resigning and deleting. */
class Leaving extends GamePart {
  private readonly leaving = new Confirmation(this, 'leaving');
  private readonly resigning = new Confirmation(this, 'resigning');
  private readonly deleting = new Confirmation(this, 'deleting');

  protected override render(): TemplateResult | '' {
    const { game } = this;
    if (!isPlaying(game) || game.status === 'finished') return '';
    return html`<section>${this.renderChoice(game)}${this.actions.renderOutcome('exit')}</section>`;
  }

  private renderChoice(game: TeamGame): TemplateResult {
    const { t, live, leaving, resigning, deleting } = this;
    const running = game.status === 'running';
    const canDelete = !running && game.me.role === 'master';
    // The last of a running team can only resign, and the last in a setup only delete.
    const company = running ? (game.teams[(game.me.team ?? 1) - 1]?.slots ?? []) : slotsOf(game);
    const alone = company.filter(({ player }) => player).length === 1;
    if (leaving.isAsking) {
      const leave = this.exit(leaving, {
        send: () => live.change(leaveGame),
        isDone: (now) => !isPlaying(now),
      });
      return leaving.renderQuestion(
        t(running ? 'leaveWarning' : 'leaveSetupWarning'),
        t('leaveConfirm'),
        leave,
      );
    }
    if (resigning.isAsking) {
      const resign = this.exit(resigning, {
        send: () => live.change(resignGame),
        isDone: ({ result }) => !!result,
      });
      return resigning.renderQuestion(
        t(alone ? 'resignAloneWarning' : 'resignWarning'),
        t('resignConfirm'),
        resign,
      );
    }
    if (deleting.isAsking && canDelete) {
      const remove = (): Promise<void> =>
        this.actions.run('exit', async () => {
          await this.store.call(deleteGame, game.id);
          this.navigation.openGame(undefined, t('gameDeleted'));
        });
      return deleting.renderQuestion(t('deleteGameWarning'), t('deleteGameConfirm'), remove);
    }
    return html`<div class="row">
      ${running ? resigning.renderButton(t('resign')) : ''}
      ${alone ? '' : leaving.renderButton(t('leaveGame'))}
      ${canDelete ? deleting.renderButton(t('deleteGame')) : ''}
    </div>`;
  }

  /** The top of the page then says what was done, in its news or in the game's result. */
  private exit(confirmation: Confirmation, deed: Deed): () => void {
    const conclude = (): void => {
      confirmation.close();
      this.widget.focusOn('h2', { scroll: true });
    };
    return () => this.perform('exit', { ...deed, conclude });
  }
}

define('slideboard-leaving', Leaving);

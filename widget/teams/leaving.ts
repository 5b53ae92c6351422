import { html, type TemplateResult } from 'lit';
import { deleteGame, leaveGame, resignGame } from '../../shared/client/calls/games.ts';
import type { TeamGame } from '../../shared/contract/games.ts';
import { define } from '../core/define.ts';
import { Confirmation } from '../forms/confirmation.ts';
import { GamePart } from './game-part.ts';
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
      const leave = this.exit(leaving, () => live.change(leaveGame));
      return leaving.renderQuestion(
        t(running ? 'leaveWarning' : 'leaveSetupWarning'),
        t('leaveConfirm'),
        leave,
      );
    }
    if (resigning.isAsking) {
      const resign = this.exit(resigning, () => live.change(resignGame));
      return resigning.renderQuestion(
        t(alone ? 'resignAloneWarning' : 'resignWarning'),
        t('resignConfirm'),
        resign,
      );
    }
    if (deleting.isAsking && canDelete) {
      const remove = this.exit(deleting, async () => {
        await this.store.call(deleteGame, game.id);
        this.navigation.openGame();
      });
      return deleting.renderQuestion(t('deleteGameWarning'), t('deleteGameConfirm'), remove);
    }
    return html`<div class="row">
      ${running ? resigning.renderButton(t('resign')) : ''}
      ${alone ? '' : leaving.renderButton(t('leaveGame'))}
      ${canDelete ? deleting.renderButton(t('deleteGame')) : ''}
    </div>`;
  }

  private exit(confirmation: Confirmation, work: () => Promise<void>): () => void {
    return () =>
      this.actions.run('exit', async () => {
        await work();
        confirmation.close();
        this.widget.focusOn('h2', { scroll: true });
      });
  }
}

define('slideboard-leaving', Leaving);

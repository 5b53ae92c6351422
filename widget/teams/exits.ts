import { html, type TemplateResult } from 'lit';
import { deleteGame, leaveGame, resignGame } from '../../shared/client/calls/games.ts';
import type { TeamGame } from '../../shared/contract/games.ts';
import { Confirmation } from '../core/confirmation.ts';
import type { SlideboardElement } from '../core/element.ts';
import type { Actions } from '../core/forms.ts';
import type { LiveGame } from './live-game.ts';
import { isPlaying, slotsOf } from './slots.ts';
import type { Ways } from './ways.ts';
import { wordsOf } from './words.ts';

/** The ways out of a game, for its players: leaving, resigning and deleting. */
export class Exits {
  private readonly leaving: Confirmation;
  private readonly resigning: Confirmation;
  private readonly deleting: Confirmation;

  constructor(
    private readonly host: SlideboardElement,
    private readonly live: LiveGame,
    private readonly actions: Actions,
    private readonly ways: Ways,
  ) {
    this.leaving = new Confirmation(host, 'leaving');
    this.resigning = new Confirmation(host, 'resigning');
    this.deleting = new Confirmation(host, 'deleting');
  }

  render(game: TeamGame): TemplateResult | '' {
    if (!isPlaying(game) || game.status === 'finished') return '';
    return html`<section>${this.renderChoice(game)}${this.actions.renderOutcome('exit')}</section>`;
  }

  private renderChoice(game: TeamGame): TemplateResult {
    const { host, live, leaving, resigning, deleting } = this;
    const { server } = host;
    const t = wordsOf(host);
    const running = game.status === 'running';
    const canDelete = !running && game.me.role === 'master';
    // The last of a running team can only resign, and the last in a setup only delete.
    const company = running ? (game.teams[(game.me.team ?? 1) - 1]?.slots ?? []) : slotsOf(game);
    const alone = company.filter(({ player }) => player).length === 1;
    if (leaving.asking) {
      const leave = this.exit(leaving, () => live.change(leaveGame));
      return leaving.renderQuestion(
        t(running ? 'leaveWarning' : 'leaveSetupWarning'),
        t('leaveConfirm'),
        leave,
      );
    }
    if (resigning.asking) {
      const resign = this.exit(resigning, () => live.change(resignGame));
      return resigning.renderQuestion(
        t(alone ? 'resignAloneWarning' : 'resignWarning'),
        t('resignConfirm'),
        resign,
      );
    }
    if (deleting.asking && canDelete) {
      const remove = this.exit(deleting, async () => {
        await server.asPlayer(() => deleteGame(server, live.id));
        this.ways.open();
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
        confirmation.asking = false;
        this.host.focusOn('h2', false);
      });
  }
}

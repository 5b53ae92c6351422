import { html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { joinLeague } from '../../shared/client/calls/leagues.ts';
import type { Result } from '../../shared/contract/today.ts';
import { button } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { View } from '../core/view.ts';
import { Actions } from '../forms/actions.ts';
import type { Snapshot } from '../store/snapshot.ts';
import { ranking } from '../strings/en/ranking.ts';

class JoinView extends View {
  @property({ attribute: false }) league = '';

  private readonly actions = new Actions(this, ({ temporary, status }) =>
    temporary || status === 401 ? undefined : this.words(ranking)('joinRefused'),
  );

  protected override render(): unknown[] {
    const { store, actions } = this;
    const join = async (): Promise<void> => {
      await store.call(joinLeague, this.league, { edition: store.edition?.id });
      store.refreshAllTabs();
    };
    return [
      button(this.words(ranking)('joinWithSolve'), () => actions.run('join', join), { kind: 'primary join' }),
      actions.renderOutcome('join'),
    ];
  }
}

define('slideboard-join-league', JoinView);

/** The offer is for a player who has a ranked solve of today's puzzle, and is not in the league. */
export function offerToJoin(
  league: Snapshot['leagues'][number] | undefined,
  best: Result | undefined,
): TemplateResult | undefined {
  if (!league?.name || league.membership !== 'none' || !best?.rank) return undefined;
  return html`<slideboard-join-league .league=${league.id}></slideboard-join-league>`;
}

import { html, type TemplateResult } from 'lit';
import { leaveLeague } from '../../shared/client/calls/leagues.ts';
import type { League } from '../../shared/contract/leagues.ts';
import { isolate } from '../../shared/text.ts';
import type { View } from '../core/view.ts';
import { Actions } from '../forms/actions.ts';
import { Confirmation } from '../forms/confirmation.ts';
import { leagues as strings } from '../strings/en/leagues.ts';

/** The way out of a league: a button, the question that it asks, and what came of it. */
export class Leaving {
  private readonly actions: Actions;
  /** By the league's id. */
  private readonly confirmations = new Map<string, Confirmation>();

  constructor(private readonly host: View) {
    this.actions = new Actions(host);
  }

  /** The league's name and `tools`, with Leave for a member. */
  renderRow(league: League, isMember: boolean, tools: unknown = ''): TemplateResult {
    const t = this.host.words(strings);
    const confirmation = this.confirmationFor(league.id);
    const name = isolate(league.name);
    const leave = async (): Promise<string> => {
      await this.host.store.call(leaveLeague, league.id);
      confirmation.close();
      this.host.store.refreshAllTabs();
      return t('leftLeague', { name });
    };
    if (isMember && confirmation.isAsking)
      return confirmation.renderQuestion(t('leaveWarning', { name }), t('leaveLeague'), () =>
        this.actions.run('leave', leave),
      );
    return html`<div class="row spread"><b><bdi>${league.name}</bdi></b>
      ${tools}${isMember ? confirmation.renderButton(t('leaveLeague')) : ''}</div>`;
  }

  renderOutcome(): unknown {
    return this.actions.renderOutcome('leave');
  }

  private confirmationFor(id: string): Confirmation {
    const confirmation = this.confirmations.get(id) ?? new Confirmation(this.host, `leaving-${id}`);
    this.confirmations.set(id, confirmation);
    return confirmation;
  }
}

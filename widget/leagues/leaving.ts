import { html, type TemplateResult } from 'lit';
import { leaveLeague } from '../../shared/client/calls/leagues.ts';
import type { League } from '../../shared/contract/leagues.ts';
import { isolate } from '../../shared/text.ts';
import { define } from '../core/define.ts';
import { TodayLoad } from '../core/today-load.ts';
import { View } from '../core/view.ts';
import { Actions } from '../forms/actions.ts';
import { leagues as strings } from '../strings/en/leagues.ts';

/** A league's name and `tools`, with Leave for a member. What came of leaving is the outcome `leave` of `actions`. */
export function leagueRow(
  view: View,
  actions: Actions,
  { id, name }: League,
  isMember: boolean,
  tools: unknown = '',
): TemplateResult {
  const t = view.words(strings);
  const values = { name: isolate(name) };
  const leave = async (): Promise<string> => {
    await view.store.call(leaveLeague, id);
    actions.closeQuestion();
    view.store.refreshAllTabs();
    view.widget.focusOn('.account h3, h2');
    return t('leftLeague', values);
  };
  const question = actions.renderQuestion(`leaving-${id}`, t('leaveWarning', values), t('leaveLeague'), () =>
    actions.run('leave', leave),
  );
  if (isMember && question) return question;
  return html`<div class="row spread"><b><bdi>${name}</bdi></b>
    ${tools}${isMember ? actions.renderAsk(`leaving-${id}`, t('leaveLeague'), name) : ''}</div>`;
}

/** For a restricted tag or a host's reader, who manage no leagues: a member can still leave the tag's own. */
class OwnLeagueView extends View {
  private readonly today = new TodayLoad(this, () => !!this.widget.league);
  private readonly actions = new Actions(this);

  protected override render(): unknown[] {
    const { id = '', name, membership } = this.today.league ?? {};
    return [
      name && membership === 'member' ? leagueRow(this, this.actions, { id, name }, true) : '',
      this.actions.renderOutcome('leave'),
    ];
  }
}

define('slideboard-own-league', OwnLeagueView);

import { html, type TemplateResult } from 'lit';
import { getFriends, removeFriend, voidChallenges } from '../../shared/client/calls/friends.ts';
import type { PlayerName } from '../../shared/contract/players.ts';
import { isolate } from '../../shared/text.ts';
import { define } from '../core/define.ts';
import { Load } from '../core/load.ts';
import { statusBox } from '../core/status.ts';
import { View } from '../core/view.ts';
import { Actions } from '../forms/actions.ts';
import { friends } from '../strings/en/friends.ts';
import { leagues } from '../strings/en/leagues.ts';

const strings = { ...friends, ...leagues };

/** The player's friends, each of whom can be removed, and the way to void the links that make more. */
class FriendsView extends View {
  private readonly actions = new Actions(this);
  private readonly list = new Load(this, {
    args: () => this.store.player && [this.store.player.id],
    fetch: () => this.store.call(getFriends),
    revision: () => this.store.revision,
  });

  protected override render(): unknown {
    const t = this.words(strings);
    const { actions, list } = this;
    if (!this.store.player) return '';
    if (!list.value) return statusBox(t, list);
    const { friends } = list.value;
    const voidLinks = (): Promise<void> =>
      this.change(() => this.store.call(voidChallenges), t('linksVoided'));
    return html`<section>
      <p class="quiet">${t(friends[0] ? 'friendsHelp' : 'noFriends')}</p>
      ${friends[0] && html`<ul class="list">${friends.map((friend) => html`<li>${this.renderFriend(friend)}</li>`)}</ul>`}
      ${actions.renderOutcome('change')}
      ${actions.renderQuestion('voiding', t('voidWarning'), t('voidLinks'), voidLinks) ?? actions.renderAsk('voiding', t('voidLinks'))}
    </section>`;
  }

  private renderFriend({ id, name }: PlayerName): TemplateResult {
    const t = this.words(strings);
    const values = { name: isolate(name) };
    const remove = (): Promise<void> =>
      this.change(() => this.store.call(removeFriend, id), t('unfriended', values));
    return (
      this.actions.renderQuestion(
        `removing-${id}`,
        t('unfriendWarning', values),
        t('removeMember'),
        remove,
      ) ??
      html`<div class="row spread"><bdi>${name}</bdi>${this.actions.renderAsk(`removing-${id}`, t('removeMember'))}</div>`
    );
  }

  private change(call: () => Promise<void>, outcome: string): Promise<void> {
    return this.actions.run('change', async () => {
      await call();
      this.actions.closeQuestion();
      this.store.refreshAllTabs();
      this.widget.focusOn('h2');
      return outcome;
    });
  }
}

define('slideboard-friends', FriendsView);

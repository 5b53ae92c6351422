import { html, type TemplateResult } from 'lit';
import { addFriend, getFriends } from '../../shared/client/calls/friends.ts';
import type { Friends } from '../../shared/contract/friends.ts';
import { isolate } from '../../shared/text.ts';
import { button } from '../core/controls.ts';
import { Load } from '../core/load.ts';
import type { View } from '../core/view.ts';
import type { Progress } from '../daily/progress.ts';
import { Actions } from '../forms/actions.ts';
import { friendsOf } from '../store/lists.ts';
import { friends } from '../strings/en/friends.ts';

type Challenge = NonNullable<Progress['challenge']>;

/** The one tap that makes the player and their challenger friends, and the line that says what it does. */
export class Befriending {
  private readonly actions: Actions;
  /** Today's news names only the friends who have played today. */
  private readonly allFriends: Load<[string], Friends>;
  /** The reply to Add friend holds until the server may have news. */
  private added: { id: string; revision: number } | undefined;

  constructor(
    private readonly host: View,
    shown: () => Challenge | undefined,
  ) {
    this.actions = new Actions(host, ({ status }) => {
      if (status === 404) return host.words(friends)('linkVoid');
      return status === 409 ? host.words(friends)('tooManyFriends') : undefined;
    });
    this.allFriends = new Load(host, {
      args: () => {
        const id = shown()?.player.id;
        const { total, today } = friendsOf(host.store);
        return id && total > today.length && !today.some((friend) => friend.id === id) ? [id] : undefined;
      },
      fetch: () => host.store.call(getFriends),
      revision: () => host.store.revision,
    });
  }

  renderNote({ player }: Challenge): TemplateResult | '' {
    const t = this.host.words(friends);
    if (!this.isPossible) return '';
    const text = this.isFriend(player.id)
      ? t('nowFriends', { name: isolate(player.name) })
      : t('friendsHelp');
    return (
      this.actions.renderOutcome('add') ||
      html`<div class="quiet befriended" tabindex="-1"><p role="status">${text}</p></div>`
    );
  }

  renderButton({ player, code }: Challenge): TemplateResult | undefined {
    const { store, widget } = this.host;
    if (!this.isPossible || this.isFriend(player.id)) return undefined;
    const add = async (): Promise<void> => {
      await store.ensurePlayer();
      const { id } = await store.call(addFriend, code);
      store.refreshAllTabs();
      this.added = { id, revision: store.revision };
      widget.focusOn('.befriended');
    };
    return button(this.host.words(friends)('addFriend'), () => this.actions.run('add', add));
  }

  private get isPossible(): boolean {
    const { store } = this.host;
    return (store.usesOwnPlayer || !!store.hostToken) && !store.today.snapshot?.player?.banned;
  }

  private isFriend(id: string): boolean {
    const { store } = this.host;
    const added = this.added?.revision === store.revision ? [this.added] : [];
    const known = [...added, ...friendsOf(store).today, ...(this.allFriends.value?.friends ?? [])];
    return known.some((friend) => friend.id === id);
  }
}

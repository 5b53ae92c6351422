import { html, type TemplateResult } from 'lit';
import type { FoundMessages } from '../../shared/contract/admin.ts';
import type { Session } from './session.ts';

type Found = FoundMessages['messages'][number];
type Search = { game: string } | { player: string };

const KINDS: Record<Found['kind'], string> = {
  chat: 'chat',
  team_chat: 'team chat',
  turn_comment: 'on a turn',
  offer_comment: 'on the offer',
};

/** Finds what was written in team games, and deletes it. */
export class Messages {
  private shown: (FoundMessages & { search: Search }) | undefined;

  constructor(
    private readonly session: Session,
    private readonly openPlayer: (id: string) => void,
  ) {}

  render(): TemplateResult {
    const { session, shown } = this;
    const find = session.submit(({ id = '', by }) => {
      // A complaint usually comes with the game's link.
      const linked = /[?&]game=([^&#\s]+)/.exec(id)?.[1];
      return this.load(linked || by === 'game' ? { game: linked ?? id.trim() } : { player: id.trim() });
    });
    return html`<h2>Messages in team games</h2>
      <form class="row" @submit=${find}>
        <label>A game's link or id, or a player's id<input name="id" required></label>
        <button name="by" value="game">In this game</button><button name="by" value="player">By this player</button>
      </form>
      ${shown?.messages.length === 0 ? html`<p>No messages were found.</p>` : ''}
      <ul id="messages">${shown?.messages.map((message) => this.renderMessage(message))}</ul>
      ${shown?.next ? html`<button @click=${() => session.run(() => this.load(shown.search, shown))}>More messages</button>` : ''}`;
  }

  private renderMessage(message: Found): TemplateResult {
    const { player, kind, text, sentAt } = message;
    return html`<li class="row">
      <span class="grow"><bdi>${text}</bdi><br><span class="quiet">${KINDS[kind]}, ${sentAt.slice(0, 16).replace('T', ' ')} UTC</span></span>
      <span class="row">
        <button @click=${() => this.openPlayer(player.id)}><bdi>${player.name}</bdi></button>
        <button @click=${() => this.session.run(() => this.remove(message))}>Delete</button>
      </span>
    </li>`;
  }

  private async load(search: Search, before?: FoundMessages): Promise<void> {
    const page = await this.session.get<FoundMessages>('/messages', { ...search, cursor: before?.next });
    this.shown = { search, next: page.next, messages: [...(before?.messages ?? []), ...page.messages] };
  }

  private async remove(message: Found): Promise<string> {
    if (!confirm(`Delete this message for good?\n\n${message.text}`)) return '';
    await this.session.fetch(`/admin/api/games/${message.gameId}/messages/${message.id}`, 'DELETE');
    this.shown &&= { ...this.shown, messages: this.shown.messages.filter((other) => other !== message) };
    return 'Deleted.';
  }
}

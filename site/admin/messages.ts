import { html, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { FoundMessages } from '../../shared/contract/admin.ts';
import { readId } from '../pasted.ts';
import { type OpenPlayer, onSubmit, playerButton } from './controls.ts';
import { List } from './list.ts';
import { ask } from './question.ts';
import type { Session } from './session.ts';

type Found = FoundMessages['messages'][number];
type Search = { game: string } | { player: string };

const KINDS: Record<Found['kind'], string> = {
  chat: 'in the chat',
  team_chat: 'in a team’s chat',
  turn_comment: 'on a turn',
  offer_comment: 'on the offer',
};

/** Finds what was written in team games, and deletes it. */
export class Messages {
  private search: Search | undefined;
  private readonly list: List<[Search], FoundMessages>;

  constructor(
    private readonly session: Session,
    private readonly openPlayer: OpenPlayer,
  ) {
    this.list = new List(session, {
      args: () => this.search && [this.search],
      fetch: ([search], before) => session.get('/messages', { ...search, cursor: before?.next }),
    });
  }

  render(): TemplateResult {
    const find = onSubmit(({ id: typed = '', by }) => {
      const id = readId(typed, 'game');
      const isLink = id !== typed.trim();
      this.search = isLink || by === 'game' ? { game: id } : { player: id };
      this.session.say(undefined);
    });
    return html`<section class="card">
      <h2>Messages in team games</h2>
      <form class="row" @submit=${find}>
        <label class="grow wide">A game's link or id, or a player's id<input name="id" autocomplete="off" autocapitalize="off" required></label>
        <button class="primary" name="by" value="game">In this game</button><button name="by" value="player">By this player</button>
      </form>
      ${this.list.render((pages) => this.renderFound(pages.flatMap(({ messages }) => messages)), 'More messages')}
    </section>`;
  }

  private renderFound(messages: Found[]): TemplateResult {
    if (messages.length === 0)
      return html`<p role="status">No messages were found for this id. A name will not do: a player's id is on their card, under Players.</p>`;
    return html`<ul id="messages" class="rows">${repeat(
      messages,
      ({ gameId, id }) => `${gameId} ${id}`,
      (message) => this.renderMessage(message),
    )}</ul>`;
  }

  private renderMessage(message: Found): TemplateResult {
    const { player, kind, text, sentAt } = message;
    return html`<li>
      <span class="grow"><bdi>${text}</bdi>
        <span class="line quiet">${playerButton(player, this.openPlayer)} ${KINDS[kind]}, <time>${sentAt.slice(0, 16).replace('T', ' ')} UTC</time></span>
      </span>
      <button class="danger" @click=${() => this.remove(message)}>Delete</button>
    </li>`;
  }

  private async remove({ id, gameId, player, text }: Found): Promise<void> {
    const isSure = await ask({
      title: 'Delete this message?',
      warning: html`<blockquote><bdi>${text}</bdi></blockquote><p><b>It cannot be brought back.</b></p>`,
      action: 'Delete for good',
    });
    if (!isSure) return;
    await this.session.change(async () => {
      await this.session.send('DELETE', `/games/${gameId}/messages/${id}`);
      return html`Deleted. The message by <bdi>${player.name}</bdi> is gone.`;
    });
  }
}

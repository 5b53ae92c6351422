import { html, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { sendMessage } from '../../shared/client/calls/games.ts';
import type { GamePage, Message } from '../../shared/contract/games.ts';
import { choices } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { GamePart } from './game-part.ts';
import { isPlaying } from './slots.ts';

const AUDIENCES = { team: 'toTeam', everyone: 'everyone' } as const;

/** A game's chat, for the people in it. */
class Chat extends GamePart {
  /** To the team unless they choose otherwise, so that no plan is given away by mistake. */
  @state() private to: Message['to'] = 'team';

  protected override render(): TemplateResult | '' {
    const { t, game } = this;
    const { messages } = game;
    if (!isPlaying(game) && messages.length === 0) return '';
    const renderMessage = ({ player, to, text }: Message): TemplateResult =>
      html`<p><b><bdi>${player.name}</bdi></b> ${to === 'team' ? html`<span class="badge">${t('teamOnly')}</span>` : ''}
        <bdi>${text}</bdi></p>`;
    // Keyed, or a screen reader would read the whole log again when its oldest line drops out.
    return html`<section part="chat"><h3>${t('chat')}</h3>
      ${game.hasOlderMessages ? this.live.history.renderButton(t('olderMessages'), '.chat') : ''}
      <div class="log chat" role="log" tabindex=${messages.length > 0 ? 0 : -1} aria-label=${t('chat')}
        ><div>${repeat(messages, ({ id }) => id, renderMessage)}</div></div>
      ${isPlaying(game) ? this.renderForm(game) : ''}
    </section>`;
  }

  private renderForm({ status, settings, messages }: GamePage): TemplateResult {
    const { t, live } = this;
    const hasSides = status !== 'setup' && settings.type === 'team';
    const to = hasSides ? this.to : 'everyone';
    const choose = (audience: Message['to']): void => {
      this.to = audience;
    };
    const send = async (text: string, input: HTMLInputElement): Promise<void> => {
      if (!text.trim()) return;
      const isThisOne = (message: Message): boolean =>
        message.player.id === this.store.player?.id &&
        message.text === text.trim() &&
        !messages.some(({ id }) => id === message.id);
      await this.attempt('message', {
        send: () => live.change(sendMessage, { text, to }),
        isDone: (game) => game.messages.some(isThisOne),
        conclude: (): void => {
          // The player may have begun to type the next message meanwhile.
          if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
        },
      });
    };
    return html`${hasSides ? choices(t('chatTo'), ['team', 'everyone'] as const, to, (name) => t(AUDIENCES[name]), choose) : ''}
      ${this.actions.renderField('message', { label: t('message'), action: t('send') }, send)}`;
  }
}

define('slideboard-chat', Chat);

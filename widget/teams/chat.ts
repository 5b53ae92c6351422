import { html, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { sendMessage } from '../../shared/client/calls/games.ts';
import type { GamePage, Message } from '../../shared/contract/games.ts';
import { choices } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import type { Actions } from '../core/forms.ts';
import type { LiveGame } from './live-game.ts';
import { isPlaying } from './slots.ts';
import { wordsOf } from './words.ts';

const AUDIENCES = { team: 'toTeam', everyone: 'toEveryone' } as const;

/** A game's chat, for the people in it. */
export class Chat {
  /** To the team unless they choose otherwise, so that no plan is given away by mistake. */
  private to: Message['to'] = 'team';

  constructor(
    private readonly host: SlideboardElement,
    private readonly live: LiveGame,
    private readonly actions: Actions,
  ) {}

  render(game: GamePage): TemplateResult | '' {
    const { messages } = game;
    if (!isPlaying(game) && messages.length === 0) return '';
    const t = wordsOf(this.host);
    const renderMessage = ({ player, to, text }: Message): TemplateResult =>
      html`<p><b><bdi>${player.name}</bdi></b> ${to === 'team' ? html`<span class="badge">${t('teamOnly')}</span>` : ''}
        <bdi>${text}</bdi></p>`;
    // Keyed, or a screen reader would read the whole log again when its oldest line drops out.
    return html`<section part="chat"><h3>${t('chat')}</h3>
      <div class="log chat" role="log" tabindex=${messages.length > 0 ? 0 : -1} aria-label=${t('chat')}
        ><div>${repeat(messages, ({ id }) => id, renderMessage)}</div></div>
      ${isPlaying(game) ? this.renderForm(game) : ''}
    </section>`;
  }

  private renderForm({ status, settings }: GamePage): TemplateResult {
    const { host, live } = this;
    const t = wordsOf(host);
    const hasSides = status !== 'setup' && settings.type === 'team';
    const to = hasSides ? this.to : 'everyone';
    const choose = (audience: Message['to']): void => {
      this.to = audience;
      host.refresh();
    };
    const send = async (text: string, input: HTMLInputElement): Promise<void> => {
      if (!text.trim()) return;
      await live.change(sendMessage, { text, to });
      // They may have begun the next message meanwhile.
      if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
    };
    return html`${hasSides ? choices(t('chatTo'), ['team', 'everyone'] as const, to, (name) => t(AUDIENCES[name]), choose) : ''}
      ${this.actions.renderField('message', { label: t('message'), action: t('send') }, send)}`;
  }
}

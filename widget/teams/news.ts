import { html, type ReactiveController, type TemplateResult } from 'lit';
import type { GamePage } from '../../shared/contract/games.ts';
import type { View } from '../core/view.ts';
import { isPlaying, slotAt, slotsOf } from './slots.ts';
import { nameOf, strings } from './words.ts';

/** The line at the top of a game's page: what the reader has just done, or what has happened to its players. */
export class News implements ReactiveController {
  private shown: GamePage | undefined;
  /** The latest event. It stays until the next one, or the next turn. */
  private latest = '';

  constructor(
    private readonly host: View,
    private readonly game: () => GamePage | undefined,
  ) {
    host.addController(this);
  }

  hostUpdate(): void {
    const game = this.game();
    const before = this.shown;
    this.shown = game;
    if (!game || !before || game === before) return;
    const isSameTurn = game.status === before.status && game.turn?.number === before.turn?.number;
    const isSameRole = isPlaying(game) === isPlaying(before);
    this.latest = this.describeDepartures(before, game) || (isSameTurn && isSameRole ? this.latest : '');
  }

  /** For what the reader did, where the button that did it is gone. */
  say(text: string): void {
    this.hostUpdate();
    this.latest = text;
    this.host.requestUpdate();
  }

  /** The live region is always there, as a screen reader does not read one that arrives with its words. */
  render(game: GamePage): TemplateResult {
    const text = game.me.removed
      ? this.host.words(strings)('youWereRemoved')
      : this.latest || this.describeMiss(game);
    return html`<p class=${text ? 'notice news' : 'unseen'} role="status">${text}</p>`;
  }

  private describeDepartures(before: GamePage, game: GamePage): string {
    const t = this.host.words(strings);
    const present = slotsOf(game).map(({ player }) => player?.id);
    const gone = slotsOf(before).findLast(({ player }) => player && !present.includes(player.id))?.player;
    if (!gone) return '';
    return gone.id === this.host.store.player?.id ? t('youLeft') : t('playerGone', { name: nameOf(t, gone) });
  }

  private describeMiss(game: GamePage): string {
    const t = this.host.words(strings);
    const last = game.turns.at(-1);
    if (game.status !== 'running' || !last?.skipped) return '';
    const isMine = isPlaying(game) && last.player?.id === slotAt(game, game.me.slot ?? 0)?.player?.id;
    return isMine ? t('youMissed') : t('playerMissed', { name: nameOf(t, last.player) });
  }
}

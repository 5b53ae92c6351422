import { html, type TemplateResult } from 'lit';
import { getRace } from '../../shared/client/calls/races.ts';
import type { Race } from '../../shared/contract/races.ts';
import { fromLetters } from '../../shared/engine/move.ts';
import { button, iconButton } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import { select } from '../core/forms.ts';
import { Remote } from '../core/remote.ts';
import { Playback } from '../replay/playback.ts';
import { wordsOf } from './words.ts';

const PLAY = 'M9 7v10l8-5z';

export function replayButton(label: string, open: () => void): TemplateResult {
  return iconButton(PLAY, label, open);
}

/** A saved race, one racer's moves at a time. */
export class RaceReplay {
  private shown: { race: string; player: string } | undefined;
  private playback: Playback | undefined;
  /** The button that opened it, which gets the focus back. */
  private opener: Element | null | undefined;
  private readonly race: Remote<Race>;

  constructor(private readonly host: SlideboardElement) {
    this.race = new Remote(host);
  }

  get isOpen(): boolean {
    return !!this.shown;
  }

  open(race: string, player: string): void {
    this.opener = this.host.shadowRoot?.activeElement;
    this.show({ race, player });
    this.host.focusOn('.close', false);
  }

  close(): void {
    if (this.shown) this.show(undefined);
  }

  /** Gives undefined while it is closed. */
  render(): unknown {
    const { host, shown } = this;
    if (!shown) return undefined;
    const t = wordsOf(host);
    const race = this.race.get(shown.race, () => getRace(host.server, shown.race));
    const results = race?.results ?? [];
    const result = results.find(({ player }) => player.id === shown.player) ?? results[0];
    if (race && result) this.playback ??= new Playback(host, race.board, fromLetters(result.moves));
    const names = new Map(results.map(({ player, rank }) => [player.id, `${rank}. ${player.name}`]));
    const choose = (player: string): void => this.show({ ...shown, player });
    const close = (): void => {
      this.close();
      if (this.opener instanceof HTMLElement) this.opener.focus();
    };
    const missing = race ? html`<p class="status" role="alert">${t('notFound')}</p>` : this.race.renderBox();
    return html`<div class="field">
        <div>${result && select(t('racer'), [...names.keys()], result.player.id, choose, (id) => names.get(id) ?? '')}</div>
        ${button(t('close'), close, { kind: 'close' })}
      </div>
      ${this.playback ? html`${this.playback.render()}<p class="quiet middle">${this.playback.caption}</p>` : missing}`;
  }

  private show(shown: RaceReplay['shown']): void {
    this.playback?.pause();
    this.playback = undefined;
    this.shown = shown;
    this.host.refresh();
  }
}

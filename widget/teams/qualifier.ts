import { html, nothing, type TemplateResult } from 'lit';
import { button, notice } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import { renderScreen } from '../core/screen.ts';
import { backButton } from './back.ts';
import { wordsOf } from './words.ts';

/** The daily puzzle, for a player without a rating. A link would not do: on another site they are another player. */
export class Qualifier {
  private rated = false;

  constructor(
    private readonly host: SlideboardElement,
    private readonly done: (rated: boolean) => void,
  ) {}

  render(): TemplateResult {
    const { host } = this;
    const done = (): void => this.done(this.rated);
    const t = wordsOf(host);
    const scored = (): void => {
      this.rated = true;
      host.refresh();
    };
    const note = this.rated
      ? notice(html`<p>${t('rated')}</p>`, button(t('goOn'), done, { kind: 'primary' }))
      : notice(html`<p>${t('ratingFirstHelp')}</p>`);
    return renderScreen(host, {
      title: t('ratingFirst'),
      subtitle: t('teamGames'),
      corner: backButton(t('close'), done),
      main: html`${note}<slideboard-daily api=${host.server.api} theme=${host.getAttribute('theme') ?? nothing}
        difficulty="easy" @slideboard-score=${scored}></slideboard-daily>`,
    });
  }
}

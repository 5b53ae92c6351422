import { html, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { button, iconButton, notice } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { screen } from '../core/screen.ts';
import { CROSS_ICON, TeamView } from './team-view.ts';

/**
 * The daily puzzle, for someone without a rating. A link would not do: on another site they are another player.
 * Fires `close`, with whether they have a rating now.
 */
class RatingPuzzle extends TeamView {
  @property({ attribute: false }) theme?: string;
  @state() private isRated = false;

  protected override render(): TemplateResult {
    const { t } = this;
    const close = (): void => this.notify('close', this.isRated);
    const onScore = (): void => {
      this.isRated = true;
    };
    const note = this.isRated ? notice(t('rated'), button(t('goOn'), close, { kind: 'primary' })) : '';
    return screen({
      title: t('ratingFirst'),
      subtitle: t('ratingFirstHelp'),
      corner: iconButton(CROSS_ICON, t('close'), close),
      main: html`${note}<slideboard-daily api=${this.store.api} theme=${this.theme ?? nothing} difficulty="easy"
        @slideboard-score=${onScore}></slideboard-daily>`,
    });
  }
}

define('slideboard-rating-puzzle', RatingPuzzle);

import { html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { define } from '../core/define.ts';
import { makeLink } from '../core/links.ts';
import { View } from '../core/view.ts';
import { Actions } from '../forms/actions.ts';
import { strings } from './words.ts';

/** A room's code to read out, and its link to send. */
class Invitation extends View {
  @property({ attribute: false }) code = '';

  private readonly actions = new Actions(this);

  protected override render(): TemplateResult {
    const t = this.words(strings);
    const link = makeLink(this.widget, '/race', { room: this.code });
    return html`<div class="box invitation" part="invitation">
      <div class="row spread">
        <dl><dt>${t('roomCode')}</dt><dd>${this.code}</dd></dl>
        ${this.actions.renderCopy('link', link, t('copyLink'))}
      </div>
      <p class="quiet address">${link}</p>
      ${this.actions.renderOutcome('link')}
    </div>`;
  }
}

define('slideboard-race-invitation', Invitation);

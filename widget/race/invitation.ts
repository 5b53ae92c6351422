import { html, type TemplateResult } from 'lit';
import type { SlideboardElement } from '../core/element.ts';
import type { Actions } from '../core/forms.ts';
import { fromLink, makeLink } from '../core/links.ts';
import { wordsOf } from './words.ts';

/** The room that the `room` attribute names, or, on a page that invitations lead to, its address. */
export function invitedTo(host: SlideboardElement): string | undefined {
  return (host.option('room') || fromLink(host, 'room'))?.toUpperCase();
}

/** The code to read out, and the link to send. */
export function renderInvitation(host: SlideboardElement, actions: Actions, code: string): TemplateResult {
  const t = wordsOf(host);
  const link = makeLink(host, '/race', { room: code });
  return html`<div class="box invitation" part="invitation">
    <div class="row spread">
      <dl><dt>${t('roomCode')}</dt><dd>${code}</dd></dl>
      ${actions.renderCopy('link', link, t('copyLink'))}
    </div>
    <p class="quiet address">${link}</p>
    ${actions.renderOutcome('link')}
  </div>`;
}

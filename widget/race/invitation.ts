import { html, type TemplateResult } from 'lit';
import type { SlideboardElement } from '../core/element.ts';
import type { Actions } from '../core/forms.ts';
import { wordsOf } from './words.ts';

/** The room that the `room` attribute names, or, on a page that invitations lead to, its address. */
export function invitedTo(host: SlideboardElement): string | undefined {
  const fromLink = host.flag('invite') ? new URLSearchParams(location.search).get('room')?.trim() : undefined;
  return (host.option('room') || fromLink)?.toUpperCase() || undefined;
}

function linkTo(host: SlideboardElement, code: string): string {
  const invite = host.option('invite');
  const isOwn = invite !== undefined && URL.canParse(invite, location.href);
  const link = isOwn ? new URL(invite, location.href) : new URL('/race', host.server.api);
  link.searchParams.set('room', code);
  return link.href;
}

/** The code to read out, and the link to send. */
export function renderInvitation(host: SlideboardElement, actions: Actions, code: string): TemplateResult {
  const t = wordsOf(host);
  const link = linkTo(host, code);
  return html`<div class="box invitation" part="invitation">
    <div class="row spread">
      <dl><dt>${t('roomCode')}</dt><dd>${code}</dd></dl>
      ${actions.renderCopy('link', link, t('copyLink'))}
    </div>
    <p class="quiet address">${link}</p>
    ${actions.renderOutcome('link')}
  </div>`;
}

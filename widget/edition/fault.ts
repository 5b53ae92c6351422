import { html, type TemplateResult } from 'lit';
import { button } from '../core/controls.ts';
import type { Translate } from '../core/language.ts';
import type { edition } from '../strings/en/edition.ts';
import type { Fault } from './store.ts';

/** In the place of a tag's view. */
export function faultBox(
  t: Translate<typeof edition>,
  { kind, detail }: Fault,
  retry: () => void,
): TemplateResult {
  return html`<div class="status"><p role="alert">${t(kind)}</p>
    ${kind === 'hostRefused' ? html`<p class="quiet" lang="en" dir="ltr">${detail}</p>` : ''}
    ${button(t('retry'), retry)}</div>`;
}

// The fields of a day that can still be planned.
import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { LONGEST } from '../../shared/contract/edition-limits.ts';
import { renderCropper } from './cropper.ts';
import type { Draft, Texts } from './draft.ts';
import { boardFields, fileButton, textField } from './fields.ts';
import { FILE_RULE } from './picture-file.ts';

function renderDetails(draft: Draft, onChange: () => void): TemplateResult {
  const text = (name: keyof Texts, label: string, placeholder: string = ''): TemplateResult => {
    const set = (value: string): void => {
      draft.setText(name, value);
      onChange();
    };
    return textField(label, draft.texts[name], set, { longest: LONGEST[name], placeholder });
  };
  const setNumbers = (event: Event): void => {
    draft.setNumbers((event.target as HTMLInputElement).checked);
    onChange();
  };
  const alike = draft.alikeTiles.length;
  const advice = draft.numbers
    ? 'The numbers tell them apart.'
    : 'Without numbers, readers have to guess where they go.';
  return html`<div role="status">${alike > 0 ? html`<p class="warning">${alike} tiles look alike, and are marked ≈. ${advice}</p>` : ''}</div>
    <label class="check"><input type="checkbox" .checked=${live(draft.numbers)} @change=${setNumbers}>Show numbers on the tiles</label>
    ${text('caption', 'Caption')}${text('credit', 'Credit')}${text('link', 'Link', 'https://')}
    ${text('alt', 'Alt text, for readers who cannot see the picture')}
    <p class="quiet">The caption, credit and link appear with the finished picture.</p>`;
}

export function renderDayFields(
  draft: Draft,
  takeFile: (file: File) => void,
  onChange: () => void,
): TemplateResult {
  const { source, stored, hasPicture } = draft;
  const remove = (): void => {
    draft.setPicture(undefined);
    onChange();
    document.querySelector<HTMLElement>('#day .file input')?.focus();
  };
  const standIn = stored
    ? html`<img class="picture" src=${stored.url} alt=${stored.alt}>`
    : html`<p class="drop">Drop a picture here. With none, the tiles are plain numbers.</p>`;
  return html`<div class="columns">
    <div>
      ${source ? renderCropper(draft, source, onChange) : standIn}
      <div class="row">${fileButton(hasPicture ? 'Choose another picture' : 'Choose a picture', takeFile)}
        ${hasPicture ? html`<button type="button" @click=${remove}>No picture</button>` : ''}</div>
      <p class="quiet">${FILE_RULE}. Only the part that you crop is stored, without its location data.</p>
    </div>
    <div>
      ${boardFields(draft.board, (changes) => {
        draft.setBoard(changes);
        onChange();
      })}
      ${hasPicture ? renderDetails(draft, onChange) : ''}
    </div>
  </div>`;
}

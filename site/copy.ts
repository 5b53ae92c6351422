import { copy } from '../widget/core/clipboard.ts';

const CONFIRMATION_MS = 2000;

/** Makes each `<button data-copy="ID">` copy the text of the element with that id. */
export function enableCopyButtons(): void {
  for (const button of document.querySelectorAll<HTMLButtonElement>('button[data-copy]')) {
    const label = button.textContent;
    button.ariaLive = 'polite';
    button.addEventListener('click', async () => {
      const text = document.getElementById(button.dataset.copy ?? '')?.textContent ?? '';
      button.textContent = (await copy(text)) ? 'Copied' : 'Select the text to copy it';
      setTimeout(() => button.replaceChildren(label ?? ''), CONFIRMATION_MS);
    });
  }
}

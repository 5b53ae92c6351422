import { html, render, type TemplateResult } from 'lit';

interface Question {
  title: TemplateResult | string;
  /** What will be lost. */
  warning: TemplateResult;
  /** The label of the button that goes ahead. */
  action: string;
}

/** Asks before something that cannot be undone. The focus starts on Cancel, and Escape cancels too. */
export function ask({ title, warning, action }: Question): Promise<boolean> {
  const dialog = document.createElement('dialog');
  dialog.role = 'alertdialog';
  dialog.setAttribute('aria-labelledby', 'question');
  dialog.setAttribute('aria-describedby', 'warning');
  render(
    html`<h2 id="question">${title}</h2>
      <div id="warning">${warning}</div>
      <div class="row">
        <button autofocus @click=${() => dialog.close()}>Cancel</button>
        <button class="danger primary" @click=${() => dialog.close('yes')}>${action}</button>
      </div>`,
    dialog,
  );
  document.querySelector('main')?.append(dialog);
  dialog.showModal();
  return new Promise((answer) =>
    dialog.addEventListener('close', () => {
      dialog.remove();
      answer(dialog.returnValue === 'yes');
    }),
  );
}

/**
 * A listener that drops the second click of a double click on a button. The first may have put another
 * button under the pointer, such as Restore after Hide, or the answer to a question.
 */
export function dropRepeatedClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest('button')) return;
  event.preventDefault();
  event.stopPropagation();
}

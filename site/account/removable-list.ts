import { html, type TemplateResult } from 'lit';
import type { Actions } from '../../widget/forms/actions.ts';
import type { Store } from '../../widget/store/store.ts';

interface Row {
  id: string;
  title: string;
  about: string;
  /** The button's label, the question that it asks, and the removal itself, which gives a sentence that says it is done. */
  removal?: { label: string; warning: string; remove(): Promise<string> } | undefined;
}

/** A list whose rows each ask before they are removed. */
export function removableList(store: Store, actions: Actions, rows: Row[]): TemplateResult {
  const renderRow = ({ id, title, about, removal }: Row): TemplateResult => {
    const name = `removing-${id}`;
    const remove = async (): Promise<string | undefined> => {
      const done = await removal?.remove();
      store.refreshAllTabs();
      return done;
    };
    const question =
      removal &&
      actions.renderQuestion(name, removal.warning, removal.label, () => actions.run('remove', remove));
    return html`<li><div class="row spread"><p><bdi>${title}</bdi><br><span class="quiet">${about}</span></p>
      ${removal && !question ? actions.renderAsk(name, removal.label) : ''}</div>${question}</li>`;
  };
  return html`<ul>${rows.map(renderRow)}</ul>${actions.renderOutcome('remove')}`;
}

import { html, type TemplateResult } from 'lit';
import type { View } from '../../widget/core/view.ts';
import { Actions } from '../../widget/forms/actions.ts';
import { Confirmation } from '../../widget/forms/confirmation.ts';

interface Row {
  id: string;
  title: string;
  about: string;
  /** The button's label, the question that it asks, and the deed, which gives a sentence that says it is done. */
  removal?: { label: string; warning: string; remove(): Promise<string> } | undefined;
}

/** A list whose rows each ask before they are removed. */
export class RemovableList {
  private readonly actions: Actions;
  private readonly confirmations = new Map<string, Confirmation>();

  constructor(private readonly host: View) {
    this.actions = new Actions(host);
  }

  render(rows: Row[]): TemplateResult {
    return html`<ul>${rows.map((row) => html`<li>${this.renderRow(row)}</li>`)}</ul>${this.actions.renderOutcome('remove')}`;
  }

  private renderRow({ id, title, about, removal }: Row): TemplateResult {
    const confirmation = this.confirmations.get(id) ?? new Confirmation(this.host, `removing-${id}`);
    this.confirmations.set(id, confirmation);
    const row = html`<div class="row spread"><p><bdi>${title}</bdi><br><span class="quiet">${about}</span></p>
      ${removal && !confirmation.isAsking ? confirmation.renderButton(removal.label) : ''}</div>`;
    if (!removal || !confirmation.isAsking) return row;
    const remove = async (): Promise<string> => {
      const done = await removal.remove();
      this.host.store.refreshAllTabs();
      return done;
    };
    return html`${row}${confirmation.renderQuestion(removal.warning, removal.label, () => this.actions.run('remove', remove))}`;
  }
}

/** The day of an instant, where the player is. */
export function formatDay(instant: string, locale: string): string {
  return new Date(instant).toLocaleDateString(locale, { dateStyle: 'medium' });
}

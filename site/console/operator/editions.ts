import { html, type TemplateResult } from 'lit';
import { LONGEST } from '../../../shared/contract/edition-limits.ts';
import type { Editions as List, NewEdition } from '../../../shared/contract/editions.ts';
import { button } from '../../../widget/core/controls.ts';
import { badge, codeField, type Fields, focusOn, onSubmit, rows } from '../controls.ts';
import { Panel } from '../panel.ts';
import { replaceEditorKey, showNewKeys } from '../studio/keys.ts';

type Edition = List['editions'][number];

/** Lists the editions, opens, creates and suspends one, and replaces an editor key. */
export class Editions extends Panel {
  private readonly editions = this.load(
    () => [],
    () => this.scope.get<List>('/editions'),
  );

  protected override render(): TemplateResult {
    const renderRows = ({ editions }: List): TemplateResult =>
      rows(editions, ({ id }) => id, this.renderEdition, 'There are none yet.');
    return html`<section id="editions" class="card"><h2>Editions</h2>${this.renderLoad(this.editions, renderRows)}</section>
      <section class="card"><h2>New edition</h2>
        <p class="quiet">A publisher's own daily puzzle. Its id goes into the embed code, and cannot be changed.</p>
        <form class="row" @submit=${onSubmit((fields, form) => this.create(fields, form))}>
          ${codeField("Edition's id", 'id', { hint: 'courier' })}
          <label class="grow wide">Title<input name="title" dir="auto" maxlength=${LONGEST.title} autocomplete="off" required></label>
          <button class="primary">Create the edition</button>
        </form>
      </section>`;
  }

  private readonly renderEdition = (edition: Edition): TemplateResult => {
    const { id, title, players, suspended, hasEditor } = edition;
    const open = (): void => {
      // A suspended edition has no present day, and so no calendar.
      this.session.go({ edition: id, tab: suspended ? 'settings' : undefined });
      focusOn('h1');
    };
    const replaceKey = (): Promise<void> => replaceEditorKey(this.scope, id, hasEditor);
    return html`<span class="grow wide"><b><bdi>${title}</bdi></b> <code>${id}</code> ${badge(suspended, 'Suspended')}
        <span class="line quiet">${players === 'vouched' ? 'Ranks only its host’s readers.' : 'Ranks anyone.'}
          ${suspended ? '' : html`<a href="/play?edition=${id}" target="_blank">Play it</a>`}</span></span>
      <span class="row">${button('Open', open)}${button(suspended ? 'Resume' : 'Suspend', () => this.toggle(edition))}
        ${button(hasEditor ? 'Replace the editor key' : 'Make an editor key', replaceKey)}</span>`;
  };

  private create(body: Fields, form: HTMLFormElement): Promise<void> {
    return this.session.change(async () => {
      const made = await this.scope.send<NewEdition>('POST', '/editions', { body });
      form.reset();
      showNewKeys(this.session, made.id, made);
      return `Created the edition ${made.id}.`;
    });
  }

  private toggle({ id, title, suspended }: Edition): Promise<void> {
    const question = {
      title: html`Suspend <bdi>${title}</bdi>?`,
      warning: "Nobody can play it until you resume it, so its players' streaks may end. Nothing is deleted.",
      action: 'Suspend this edition',
    };
    return this.change(suspended ? undefined : question, async () => {
      await this.scope.send('PATCH', `/editions/${id}`, { body: { suspended: !suspended } });
      return `${suspended ? 'Resumed' : 'Suspended'} the edition ${id}. That holds everywhere within a minute.`;
    });
  }
}

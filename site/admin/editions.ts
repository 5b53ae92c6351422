import { html, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { ApiError } from '../../shared/client/error.ts';
import { LONGEST } from '../../shared/contract/edition-limits.ts';
import type { Editions as EditionList, EditorKey, NewEdition } from '../../shared/contract/editions.ts';
import { Load } from '../../widget/core/load.ts';
import { type Fields, onSubmit, renderStatus } from './controls.ts';
import { Mistake } from './errors.ts';
import { Handover } from './handover.ts';
import { ask } from './question.ts';
import type { Session } from './session.ts';

type Listed = EditionList['editions'][number];

/** Lists the editions, creates one, suspends one, and replaces an editor key. */
export class Editions {
  private readonly list: Load<[], EditionList>;
  private readonly handover: Handover;

  constructor(
    private readonly session: Session,
    isShown: () => boolean,
  ) {
    this.handover = new Handover(session);
    this.list = new Load(session.host, {
      args: () => (isShown() ? [] : undefined),
      fetch: () => session.get<EditionList>('/editions'),
      revision: () => session.revision,
    });
  }

  render(): TemplateResult {
    const editions = this.list.error ? undefined : this.list.value?.editions;
    const submit = (event: SubmitEvent): void =>
      onSubmit((fields) => this.create(fields, event.target as HTMLFormElement))(event);
    return html`${this.handover.render()}
      <section class="card">
        <h2>New edition</h2>
        <p class="quiet">A publisher's own daily puzzle. Its id goes into the embed code, and cannot be changed.</p>
        <form class="row" @submit=${submit}>
          <label class="grow">Edition's id<input name="id" placeholder="courier" autocomplete="off" autocapitalize="off" required></label>
          <label class="grow">Title<input name="title" dir="auto" maxlength=${LONGEST.title} autocomplete="off" required></label>
          <button class="primary">Create the edition</button>
        </form>
      </section>
      <section id="editions" class="card">
        <h2>Editions</h2>
        ${
          editions
            ? html`<ul class="rows">${repeat(
                editions,
                ({ id }) => id,
                (edition) => this.renderRow(edition),
              )}</ul>`
            : renderStatus(this.list)
        }
      </section>`;
  }

  private renderRow(edition: Listed): TemplateResult {
    const { id, title, players, suspended, hasEditor } = edition;
    const name = html`<bdi>${title}</bdi>`;
    return html`<li>
      <span class="grow wide">
        ${suspended ? name : html`<a href="/play?edition=${id}" target="_blank">${name}</a>`} <code>${id}</code>
        ${suspended ? html`<span class="badge">Suspended</span>` : ''}<br>
        <span class="quiet">${players === 'vouched' ? 'Ranks only its host’s readers' : 'Ranks anyone'}</span>
      </span>
      <button @click=${() => this.replaceKey(edition)}>${hasEditor ? 'Replace the editor key' : 'Make an editor key'}</button>
      <button @click=${() => this.setSuspended(edition, !suspended)}>${suspended ? 'Resume' : 'Suspend'}</button>
    </li>`;
  }

  private create({ id, title }: Fields, form: HTMLFormElement): void {
    this.session.change(async () => {
      const made = await this.session
        .send<NewEdition>('POST', '/editions', { body: { id, title } })
        .catch((error: ApiError) => {
          throw error.status === 400 || error.status === 409 ? new Mistake(error.message) : error;
        });
      form.reset();
      this.handover.show(made);
      return `Created the edition ${made.id}.`;
    });
  }

  private async replaceKey({ id, title, hasEditor }: Listed): Promise<void> {
    const question = {
      title: html`Replace the editor key of <bdi>${title}</bdi>?`,
      warning: html`<p>The present key stops working, and its editors need the new one to open the studio.</p>
        <p>The signing secret stays as it is. Whoever had the old key could read it in the studio.</p>`,
      action: 'Replace this key',
    };
    if (hasEditor && !(await ask(question))) return;
    this.session.change(async () => {
      const { editorKey } = await this.session.send<EditorKey>('POST', `/editions/${id}/editor-key`);
      this.handover.show({ id, editorKey });
      return `The edition ${id} has a new editor key.`;
    });
  }

  private async setSuspended({ id, title }: Listed, suspended: boolean): Promise<void> {
    const question = {
      title: html`Suspend <bdi>${title}</bdi>?`,
      warning: html`<p>Nobody can play it until you resume it, so its players' streaks may end. Nothing is deleted.</p>`,
      action: 'Suspend this edition',
    };
    if (suspended && !(await ask(question))) return;
    this.session.change(async () => {
      await this.session.send('PATCH', `/editions/${id}`, { body: { suspended } });
      return `${suspended ? 'Suspended' : 'Resumed'} the edition ${id}. That holds everywhere within a minute.`;
    });
  }
}

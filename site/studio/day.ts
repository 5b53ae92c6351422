import { html, type TemplateResult } from 'lit';
import { LONGEST } from '../../shared/contract/edition-limits.ts';
import type { Days, PlannedDay } from '../../shared/contract/editions.ts';
import { onSubmit } from '../admin/controls.ts';
import { ask } from '../admin/question.ts';
import { monthOf, nameDay } from './dates.ts';
import { renderDayFields } from './day-form.ts';
import type { Draft, Texts } from './draft.ts';
import { dropListener } from './drop.ts';
import { textField } from './fields.ts';
import { renderChanges } from './meanwhile.ts';
import { Preview } from './preview.ts';
import type { EditorSession } from './session.ts';

export interface OpenDay {
  date: string;
  today: string;
  /** What the server has. */
  saved: PlannedDay | undefined;
  draft: Draft;
}

interface Owner {
  takeFile(date: string, file: File): void;
  move(from: string, to: string): void;
  close(): void;
  /** Shows at once what the server now has, so that a day that is opened again does not begin from its old plan. */
  update(date: string, saved: PlannedDay | undefined): void;
  /** Drops the day's draft, and closes the day if it is open. */
  forget(date: string): void;
}

export function isFixed({ date, today, saved }: Omit<OpenDay, 'draft'>): boolean {
  return date < today || !!saved?.fixed;
}

/** One day: its form while it can be planned, and afterwards what readers got. */
export class DayView {
  private readonly preview: Preview;

  constructor(
    private readonly session: EditorSession,
    private readonly owner: Owner,
  ) {
    this.preview = new Preview(session);
  }

  render(day: OpenDay): TemplateResult {
    const drop = dropListener(this.session, (file) => this.owner.takeFile(day.date, file));
    return html`<section id="day" class="card" @dragover=${drop} @dragleave=${drop} @drop=${drop}>
        <div class="heading"><h2 tabindex="-1">${nameDay(day.date)}</h2>
          <button class="link" @click=${() => this.owner.close()}>Back to the month</button></div>
        ${this.renderNews(day)}
        ${isFixed(day) ? this.renderFixed(day) : this.renderForm(day)}
      </section>
      ${isFixed(day) ? '' : this.preview.render(day.draft)}`;
  }

  private renderNews({ draft, saved }: OpenDay): TemplateResult {
    const { news, stored, edits } = draft;
    const other = news.picture && saved?.picture?.id !== stored?.id && saved?.picture;
    const advice =
      edits > 0
        ? 'Your own changes are still here, and are not saved. Saving replaces the day with what you see below.'
        : 'You see it below.';
    return html`${renderChanges('Someone has saved this day meanwhile, with:', news, advice)}
      ${other ? html`<p><a href=${other.url} target="_blank">See the saved picture, in a new tab</a></p>` : ''}`;
  }

  private renderForm(day: OpenDay): TemplateResult {
    const { date, today, saved, draft } = day;
    const { owner, session } = this;
    const hasPlan = !!saved && saved.version !== 'none';
    return html`<form @submit=${onSubmit(() => this.save(day))}>
      ${date === today ? html`<p class="warning">Today can be planned only until its first reader starts it.</p>` : ''}
      ${renderDayFields(
        draft,
        (file) => owner.takeFile(date, file),
        () => session.host.requestUpdate(),
      )}
      <div class="row">
        <button class="primary">${hasPlan ? 'Save in place of the earlier plan' : 'Save this day'}</button>
        ${draft.edits > 0 ? this.renderDiscard(date) : ''}
        ${hasPlan ? html`<button type="button" class="danger" @click=${() => this.clear(day)}>Clear this day</button>` : ''}
      </div>
    </form>`;
  }

  private renderDiscard(date: string): TemplateResult {
    return html`<button type="button" @click=${() => this.owner.forget(date)}>Discard my changes</button>`;
  }

  private renderFixed(day: OpenDay): TemplateResult {
    const { date, today, saved, draft } = day;
    const picture = saved?.picture;
    const hasPlanLeft = draft.edits > 0 && !(draft.isCorrection && picture);
    const board = saved?.puzzleId && `It is ${saved.width}×${saved.height}, ${saved.difficulty}.`;
    return html`<p>${date < today ? 'This day is over.' : 'A reader has started this puzzle, so it is fixed.'} ${board}
        ${saved?.contest ? 'It is a contest, whose standings and draw are under Contest.' : ''}</p>
      ${
        hasPlanLeft
          ? html`<p class="warning">Your changes are not saved. They are kept here, and you can use them on a later day.</p>
            <form class="row" @submit=${onSubmit(({ to = '' }) => this.owner.move(date, to))}>
              <label class="grow">Later day<input type="date" name="to" min=${today} max="9999-12-31" required></label>
              <button class="primary">Move my changes</button>${this.renderDiscard(date)}
            </form>`
          : ''
      }
      ${
        picture &&
        html`<img class="picture" src=${picture.url} alt=${picture.alt}>
          ${hasPlanLeft ? '' : this.renderCorrection(day)}
          <p><button class="danger" @click=${() => this.clear(day)}>Take the picture down</button></p>`
      }`;
  }

  private renderCorrection(day: OpenDay): TemplateResult {
    const { date, draft } = day;
    const field = (name: keyof Texts, label: string): TemplateResult => {
      const set = (text: string): void => {
        draft.isCorrection = true;
        draft.setText(name, text);
        this.session.host.requestUpdate();
      };
      return textField(label, draft.texts[name], set, { longest: LONGEST[name] });
    };
    return html`<form @submit=${onSubmit(() => this.save(day))}>
      <div class="columns">${field('caption', 'Caption')}${field('credit', 'Credit')}${field('link', 'Link')}${field('alt', 'Alt text')}</div>
      <p class="row"><button>Correct these words</button>${draft.edits > 0 ? this.renderDiscard(date) : ''}</p>
    </form>`;
  }

  private save(day: OpenDay): Promise<void> {
    const { date, draft } = day;
    const { session } = this;
    return session.change(async () => {
      const { edits, precondition: query } = draft;
      const plan = await draft.toPlan(session);
      const body = isFixed(day) ? { picture: plan.picture } : plan;
      this.owner.update(date, await session.send<PlannedDay>('PUT', `/days/${date}`, { query, body }));
      if (draft.edits !== edits)
        return `Saved ${nameDay(date)}, but not what you changed while it was being saved.`;
      this.owner.forget(date);
      return `${isFixed(day) ? 'Corrected the words of' : 'Saved'} ${nameDay(date)}.`;
    });
  }

  private async clear(day: OpenDay): Promise<void> {
    const name = nameDay(day.date);
    const query = day.draft.precondition;
    const isSure = await ask(
      isFixed(day)
        ? {
            title: `Take down the picture of ${name}?`,
            warning: html`<p>The puzzle stays, with plain numbers. This day cannot be given a picture again.</p>`,
            action: 'Take it down',
          }
        : {
            title: `Clear ${name}?`,
            warning: html`<p>Its picture and texts are deleted, and ${day.saved?.puzzleId ? 'its board stays' : 'readers get your usual board'}.</p>`,
            action: 'Clear it',
          },
    );
    if (isSure) await this.session.change(() => this.remove(day, query));
  }

  private async remove(day: OpenDay, query: object): Promise<string> {
    const { date, draft } = day;
    const { owner, session } = this;
    await session.send('DELETE', `/days/${date}`, { query });
    // The day may have been drawn since it was opened, and has then kept its board.
    const { days } = await session.get<Days>('/days', { month: monthOf(date) });
    const left = days.find((one) => one.date === date);
    owner.update(date, left);
    if (!isFixed(day) || draft.edits === 0 || draft.isCorrection) owner.forget(date);
    if (isFixed(day)) return `Took down the picture of ${nameDay(date)}.`;
    return left?.puzzleId
      ? `${nameDay(date)} already has its puzzle. It keeps its board, and has no picture.`
      : `Cleared ${nameDay(date)}.`;
  }
}

import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Days, EditionSettings, PlannedDay } from '../../shared/contract/editions.ts';
import { Load } from '../../widget/core/load.ts';
import { renderStatus } from '../admin/controls.ts';
import { Mistake } from '../admin/errors.ts';
import { addMonths, cellsOf, monthOf, nameDay, nameMonth } from './dates.ts';
import { DayView, isFixed } from './day.ts';
import { Draft } from './draft.ts';
import { dropListener } from './drop.ts';
import { readPicture } from './picture-file.ts';
import type { EditorSession } from './session.ts';

const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };

function findDay({ days }: Days, date: string): PlannedDay | undefined {
  return days.find((day) => day.date === date);
}

function moveFocus(event: KeyboardEvent): void {
  const step = STEPS[event.key];
  if (!step || event.altKey || event.metaKey) return;
  event.preventDefault();
  const days = [...(event.currentTarget as Element).querySelectorAll('button')];
  days[days.indexOf(event.target as HTMLButtonElement) + step]?.focus();
}

/** A month, or one of its days. A day's changes are kept until they are saved or discarded. */
export class Calendar {
  /** Empty for the edition's present month, which only the server knows. */
  private month = '';
  private today = '';
  private openDate: string | undefined;
  private readonly drafts = new Map<string, Draft>();
  private readonly days: Load<[string], Days>;
  private readonly dayView: DayView;

  constructor(private readonly session: EditorSession) {
    this.days = new Load(session.host, {
      args: () => (session.settings ? [this.month] : undefined),
      fetch: async ([month]) => {
        const days = await session.get<Days>('/days', { month: month || undefined });
        // A month that ends while a day is open must not take the day with it.
        if (!month && this.today && monthOf(days.today) !== monthOf(this.today))
          this.month = monthOf(this.today);
        this.today = days.today;
        return days;
      },
      revision: () => session.revision,
    });
    session.host.addController({ hostUpdate: () => this.catchUp() });
    this.dayView = new DayView(session, {
      takeFile: (date, file) => this.takeFile(date, file),
      move: (from, to) => session.run(() => this.move(from, to)),
      close: () => this.close(),
      update: (date, saved) => this.update(date, saved),
      forget: (date) => {
        this.drafts.delete(date);
        if (date === this.openDate) this.close();
      },
    });
  }

  get hasUnsaved(): boolean {
    return [...this.drafts.values()].some((draft) => draft.edits > 0);
  }

  render(settings: EditionSettings): unknown {
    const { openDate: date, today } = this;
    const days = this.days.value;
    const draft = date && this.drafts.get(date);
    if (date && draft && days)
      return keyed(date, this.dayView.render({ date, today, draft, saved: findDay(days, date) }));
    if (!today) return renderStatus(this.days);
    const month = this.month || monthOf(today);
    const turn = (count: number): void => {
      this.month = addMonths(month, count);
      this.openDate = undefined;
      this.session.say(undefined);
    };
    return html`<section class="card">
      <div class="heading"><h2 aria-live="polite">${nameMonth(month)}</h2>
        <span class="row"><button aria-label="Earlier month" @click=${() => turn(-1)}>←</button>
          <button aria-label="Later month" @click=${() => turn(1)}>→</button></span></div>
      <p class="quiet">Choose a day, or drop a picture on it. A day with no plan gets your usual board:
        ${settings.width}×${settings.height}, ${settings.difficulty}. Days begin at midnight, ${settings.timeZone} time.</p>
      ${
        days && !this.days.error
          ? html`<div class="month" @keydown=${moveFocus}>
            ${WEEKDAYS.map((name) => html`<span class="quiet" aria-hidden="true">${name}</span>`)}
            ${cellsOf(month).map((cell) => (cell ? this.renderCell(cell, findDay(days, cell)) : html`<span></span>`))}
          </div>`
          : renderStatus(this.days)
      }
    </section>`;
  }

  private renderCell(date: string, saved: PlannedDay | undefined): TemplateResult {
    const { today, session } = this;
    const fixed = isFixed({ date, today, saved });
    const status =
      saved &&
      (saved.contest
        ? 'Contest'
        : fixed && saved.puzzleId
          ? 'Fixed'
          : saved.version === 'none'
            ? ''
            : 'Planned');
    const note = this.drafts.get(date)?.edits ? 'Not saved' : status;
    const label = [nameDay(date), note, saved?.picture && 'with a picture'].filter(Boolean).join(', ');
    const drop = dropListener(session, (file) => this.takeFile(date, file));
    const open = (): void => {
      session.say(undefined);
      this.open(date);
    };
    return html`<button id="day-${date}" class=${fixed ? 'fixed' : ''} aria-label=${label} aria-current=${date === today ? 'date' : nothing}
        @click=${open} @dragover=${drop} @dragleave=${drop} @drop=${drop}>
      ${saved?.picture && html`<img src=${saved.picture.url} alt="" loading="lazy" draggable="false">`}
      <b>${Number(date.slice(8))}</b>${note && html`<small data-note=${note}></small>`}
    </button>`;
  }

  private async open(date: string): Promise<void> {
    const draft = this.draftOf(date);
    const { host } = this.session;
    this.openDate = date;
    host.requestUpdate();
    await host.updateComplete;
    document.querySelector<HTMLElement>('#day h2')?.focus();
    await draft?.fetchStored();
    host.requestUpdate();
  }

  private async close(): Promise<void> {
    const { openDate, session } = this;
    this.openDate = undefined;
    session.host.requestUpdate();
    await session.host.updateComplete;
    document.getElementById(`day-${openDate}`)?.focus();
  }

  /** The month is loaded again after every save, so this is also how a refused save shows its cause. */
  private catchUp(): void {
    const { openDate: date, session } = this;
    const days = this.days.value;
    if (!date || !days) return;
    const draft = this.drafts.get(date);
    if (draft?.catchUp(findDay(days, date))) draft.fetchStored().then(() => session.host.requestUpdate());
  }

  private update(date: string, saved: PlannedDay | undefined): void {
    this.drafts.get(date)?.markSaved(saved);
    const shown = this.days.value;
    if (!shown || monthOf(date) !== (this.month || monthOf(this.today))) return;
    const others = shown.days.filter((day) => day.date !== date);
    this.days.take({ ...shown, days: saved ? [...others, saved] : others });
  }

  /** One with no changes is made anew, as the server may have a newer plan. */
  private draftOf(date: string): Draft | undefined {
    const [days, usual] = [this.days.value, this.session.settings];
    const saved = days && findDay(days, date);
    for (const [other, draft] of this.drafts) if (draft.edits === 0) this.drafts.delete(other);
    if (usual && !this.drafts.has(date))
      this.drafts.set(date, new Draft(saved, usual, isFixed({ date, today: this.today, saved })));
    return this.drafts.get(date);
  }

  private takeFile(date: string, file: File): Promise<void> {
    return this.session.run(async () => {
      const saved = this.days.value && findDay(this.days.value, date);
      if (isFixed({ date, today: this.today, saved }))
        throw new Mistake(`${nameDay(date)} can no longer be planned. Choose a later day.`);
      const picture = await readPicture(file);
      this.draftOf(date)?.setPicture(picture);
      if (this.openDate !== date && monthOf(date) === (this.month || monthOf(this.today)))
        await this.open(date);
      return undefined;
    });
  }

  private async move(from: string, to: string): Promise<string> {
    const days = await this.session.get<Days>('/days', { month: monthOf(to) });
    if (isFixed({ date: to, today: days.today, saved: findDay(days, to) }))
      throw new Mistake(`${nameDay(to)} can no longer be planned. Choose a later day.`);
    if (this.drafts.get(to)?.edits)
      throw new Mistake(`${nameDay(to)} has unsaved changes of its own. Choose another day.`);
    const draft = this.drafts.get(from);
    draft?.moveTo(findDay(days, to));
    if (draft) this.drafts.set(to, draft);
    this.drafts.delete(from);
    this.month = monthOf(to);
    this.days.take(days);
    await this.open(to);
    return `Your changes are now on ${nameDay(to)}. They are not saved yet.`;
  }
}

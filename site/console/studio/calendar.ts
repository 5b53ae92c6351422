import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Days, PlannedDay } from '../../../shared/contract/editions.ts';
import { button } from '../../../widget/core/controls.ts';
import { formatDate } from '../../../widget/core/dates.ts';
import { focusOn } from '../controls.ts';
import { Panel } from '../panel.ts';
import { nameDay } from '../words.ts';
import { type Day, renderDay, renderPreview } from './day.ts';
import { Draft, hasPlan } from './draft.ts';
import { addMonths, cellsOf, monthOf } from './months.ts';
import { readPicture } from './picture.ts';

const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };

function dayOf({ today, days }: Days, date: string): Day {
  const saved = days.find((day) => day.date === date);
  return { date, today, saved, isFixed: date < today || !!saved?.fixed };
}

function assertCanBePlanned({ date, isFixed }: Day): void {
  if (isFixed) throw new Error(`${nameDay(date)} can no longer be planned. Choose a later day.`);
}

function statusOf({ saved, isFixed }: Day): string {
  if (saved?.contest) return 'Contest';
  if (isFixed && saved?.puzzleId) return 'Fixed';
  return hasPlan(saved) ? 'Planned' : '';
}

function moveFocus(event: KeyboardEvent): void {
  const step = STEPS[event.key];
  if (!step || event.altKey || event.metaKey) return;
  event.preventDefault();
  const days = [...(event.currentTarget as Element).querySelectorAll('button')];
  days[days.indexOf(event.target as HTMLButtonElement) + step]?.focus();
}

/** A month, or one of its days. A day's changes are kept until they are saved or discarded. */
export class Calendar extends Panel {
  /** The edition's, which only the server knows. */
  private today = '';
  private readonly drafts = new Map<string, Draft>();
  private readonly days = this.load(
    // The present month needs no name, so opening one of its days loads nothing.
    () => [this.month === monthOf(this.today) ? undefined : this.month],
    async ([month]) => {
      const days = await this.scope.get<Days>('/days', { month });
      this.today = days.today;
      return days;
    },
  );

  override get hasUnsaved(): boolean {
    return [...this.drafts.values()].some((draft) => draft.edits > 0);
  }

  private get month(): string {
    const { date, month } = this.place;
    return monthOf(date ?? month ?? this.today);
  }

  /** The month is loaded again after every save, so this is also how a refused save shows its cause. */
  protected override willUpdate(): void {
    const { date } = this.place;
    // A draft with no changes is made anew when its day is opened, as the server may have a newer plan.
    for (const [other, { edits }] of this.drafts)
      if (edits === 0 && other !== date) this.drafts.delete(other);
    const day = date && this.days.value && dayOf(this.days.value, date);
    if (day) this.draftOf(day).catchUp(day.saved);
  }

  protected override render(): unknown {
    const { month, days, settings } = this;
    const { date } = this.place;
    if (date && days.value) return keyed(date, this.renderOpenDay(dayOf(days.value, date)));
    if (!month) return this.renderLoad(days, () => '');
    const turn = (label: string, arrow: string, count: 1 | -1): TemplateResult =>
      html`<button class="repeats" aria-label=${label}
        @click=${() => this.go({ month: addMonths(month, count), date: undefined })}>${arrow}</button>`;
    const renderMonth = (loaded: Days): TemplateResult => html`<div class="month" @keydown=${moveFocus}>
      ${WEEKDAYS.map((name) => html`<span class="quiet" aria-hidden="true">${name}</span>`)}
      ${cellsOf(month).map((cell) => (cell ? this.renderCell(dayOf(loaded, cell)) : html`<span></span>`))}</div>`;
    return html`<section class="card">
      <div class="heading"><h2 aria-live="polite">${formatDate(month, 'en-GB', { month: 'long', year: 'numeric' })}</h2>
        <span class="row">${turn('Earlier month', '←', -1)}${turn('Later month', '→', 1)}</span></div>
      ${this.renderLoad(days, renderMonth)}
      <p class="quiet">Choose a day, or drop a picture on it. A day with no plan gets your usual board:
        ${settings.width}×${settings.height}, ${settings.difficulty}. Days begin at midnight, ${settings.timeZone} time.</p>
    </section>`;
  }

  private renderCell(day: Day): TemplateResult {
    const { date, today, saved, isFixed } = day;
    const note = this.drafts.get(date)?.edits ? 'Not saved' : statusOf(day);
    const label = [nameDay(date), note, saved?.picture && 'with a picture'].filter(Boolean).join(', ');
    const drop = this.dropListener(day);
    return html`<button id="day-${date}" class=${isFixed ? 'fixed' : ''} aria-label=${label} aria-current=${date === today ? 'date' : nothing}
        @click=${() => this.open(date)} @dragover=${drop} @dragleave=${drop} @drop=${drop}>
      ${saved?.picture && html`<img src=${saved.picture.url} alt="" loading="lazy" draggable="false">`}
      <b>${Number(date.slice(8))}</b>${note && html`<small data-note=${note}></small>`}
    </button>`;
  }

  private renderOpenDay(day: Day): TemplateResult {
    const { session } = this;
    const draft = this.draftOf(day);
    const drop = this.dropListener(day);
    const shuffle = async (): Promise<void> => {
      await session.run(() => draft.shufflePreview());
      setTimeout(() => this.querySelector('#preview')?.scrollIntoView({ block: 'nearest' }));
    };
    return html`<section id="day" class="card" @dragover=${drop} @dragleave=${drop} @drop=${drop}>
        <div class="heading"><h2 tabindex="-1">${nameDay(day.date)}</h2>
          ${button('Back to the month', () => this.close(day.date), { kind: 'link' })}</div>
        ${renderDay({
          ...day,
          draft,
          isContest: this.settings.contest,
          takeFile: (file) => this.takeFile(day, file),
          save: () => session.change(() => this.save(day, draft)),
          clear: () => this.clear(day, draft),
          discard: () => this.forget(day.date),
          moveTo: (date) => session.run(() => this.move(day.date, draft, date)),
        })}
      </section>
      ${day.isFixed ? '' : renderPreview(draft, shuffle)}`;
  }

  private draftOf({ date, saved }: Day): Draft {
    const draft = this.drafts.get(date) ?? new Draft(saved, this.settings, () => this.requestUpdate());
    this.drafts.set(date, draft);
    return draft;
  }

  private open(date: string): void {
    this.go({ date, month: undefined });
    focusOn('#day h2');
  }

  private close(date: string): void {
    if (this.place.date !== date) return;
    this.go({ date: undefined, month: monthOf(date) });
    focusOn(`#day-${date}`);
  }

  private forget(date: string): void {
    this.drafts.delete(date);
    this.close(date);
  }

  /** Shows at once what the server now has, so that a day that is opened again does not begin from its old plan. */
  private showSaved(date: string, saved: PlannedDay | undefined): void {
    const shown = this.days.value;
    this.drafts.get(date)?.markSaved(saved);
    if (!shown || monthOf(date) !== this.month) return;
    const others = shown.days.filter((day) => day.date !== date);
    this.days.take({ ...shown, days: saved ? [...others, saved] : others });
  }

  /** One listener for `dragover`, `dragleave` and `drop`. */
  private dropListener(day: Day): (event: DragEvent) => void {
    const refuse = (reason: string): void => this.session.say(reason, true);
    return (event) => {
      const { type, dataTransfer } = event;
      const isTyping =
        (event.target as Element).matches('input, textarea') && !dataTransfer?.types.includes('Files');
      if (isTyping) return;
      event.preventDefault();
      (event.currentTarget as Element).toggleAttribute('data-over', type === 'dragover');
      if (type !== 'drop') return;
      const [file, another] = dataTransfer?.files ?? [];
      if (another) refuse('A day takes one picture. Drop them one at a time.');
      else if (file) this.takeFile(day, file);
      else refuse('That is not a file. Save the picture on your device first, then drop it here.');
    };
  }

  private takeFile(day: Day, file: File): Promise<void> {
    return this.session.run(async (): Promise<undefined> => {
      assertCanBePlanned(day);
      const picture = await readPicture(file);
      this.draftOf(day).setPicture(picture);
      if (!this.place.date && monthOf(day.date) === this.month) this.open(day.date);
    });
  }

  private async save({ date, isFixed }: Day, draft: Draft): Promise<string> {
    const { edits, precondition: query } = draft;
    if (!isFixed) draft.assertBoard();
    const plan = await draft.toPlan(this.scope);
    const body = isFixed ? { picture: plan.picture } : plan;
    this.showSaved(date, await this.scope.send<PlannedDay>('PUT', `/days/${date}`, { query, body }));
    if (draft.edits !== edits)
      return `Saved ${nameDay(date)}, but not what you changed while it was being saved.`;
    this.forget(date);
    return `${isFixed ? 'Corrected the words of' : 'Saved'} ${nameDay(date)}.`;
  }

  private clear({ date, saved, isFixed }: Day, draft: Draft): Promise<void> {
    const name = nameDay(date);
    const query = draft.precondition;
    const question = isFixed
      ? {
          title: `Take down the picture of ${name}?`,
          warning: `${saved?.puzzleId ? 'The puzzle stays, with plain numbers. ' : ''}This day cannot be given a picture again.`,
          action: 'Take it down',
        }
      : {
          title: `Clear ${name}?`,
          warning: `Its picture${saved?.tiles && !saved.puzzleId ? ', board' : ''} and texts are deleted, and ${saved?.puzzleId ? 'its board stays' : 'readers get your usual board'}.`,
          action: 'Clear it',
        };
    return this.change(question, async () => {
      await this.scope.send('DELETE', `/days/${date}`, { query });
      // Its puzzle may have been generated since the day was opened, and has then kept its board.
      const left = dayOf(await this.scope.get<Days>('/days', { month: monthOf(date) }), date).saved;
      this.showSaved(date, left);
      if (!isFixed || draft.edits === 0 || draft.isCorrection) this.forget(date);
      if (isFixed) return `Took down the picture of ${name}.`;
      return left?.puzzleId
        ? `${name} already has its puzzle. It keeps its board, and has no picture.`
        : `Cleared ${name}.`;
    });
  }

  private async move(from: string, draft: Draft, to: string): Promise<string> {
    const days = await this.scope.get<Days>('/days', { month: monthOf(to) });
    const day = dayOf(days, to);
    assertCanBePlanned(day);
    if (this.drafts.get(to)?.edits)
      throw new Error(`${nameDay(to)} has unsaved changes of its own. Choose another day.`);
    draft.moveTo(day.saved);
    this.drafts.delete(from);
    this.drafts.set(to, draft);
    this.open(to);
    if (monthOf(to) === this.month) this.days.take(days);
    return `Your changes are now on ${nameDay(to)}. They are not saved yet.`;
  }
}

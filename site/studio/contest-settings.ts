import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { MAX_TIME_LIMIT_SECONDS } from '../../shared/contract/edition-limits.ts';
import type { EditionSettings } from '../../shared/contract/editions.ts';
import { Mistake } from '../admin/errors.ts';
import { textField } from './fields.ts';

interface ContestForm {
  shown: EditionSettings;
  /** As the editor has typed it, if they have. */
  minutes: string | undefined;
  setContest(contest: boolean): void;
  setMinutes(minutes: string): void;
}

/** Takes `30`, `30 min`, `1.5` and `1,5`, and gives seconds. `1,440` has a separator of thousands. */
export function readTimeLimit(typed: string): number {
  const [, minutes = ''] = /^(\d*[.,]?\d+) ?(m|mins?|minutes?)?$/i.exec(typed.trim()) ?? [];
  const seconds = Math.round(Number(minutes.replace(/,(?=\d{3}$)/, '').replace(',', '.')) * 60);
  if (seconds >= 1 && seconds <= MAX_TIME_LIMIT_SECONDS) return seconds;
  throw new Mistake(
    `The time limit must be a number of minutes, such as 30: more than 0, and at most ${MAX_TIME_LIMIT_SECONDS / 60}.`,
  );
}

export function minutesOf(seconds: number): string {
  return String(Number((seconds / 60).toFixed(2)));
}

export function renderContestSettings({
  shown,
  minutes,
  setContest,
  setMinutes,
}: ContestForm): TemplateResult {
  return html`<section class="card"><h2>Contest</h2>
    <label class="check"><input type="checkbox" .checked=${live(shown.contest)}
      @change=${(event: Event) => setContest((event.target as HTMLInputElement).checked)}>Make each day a contest</label>
    <p class="quiet">A reader sees the tiles only after pressing Start, and has one try with no help. The fewest moves win,
      then the shortest time. Everyone who is ranked also enters a draw. A program can find the fewest moves but gains
      nothing in the draw, so give a prize by the draw.</p>
    ${shown.contest && shown.players !== 'vouched' ? html`<p class="warning">A contest needs “Only readers signed in on my site” under “Who is ranked”. Otherwise, anyone could enter many times.</p>` : ''}
    <div class="limit">${textField('Time limit, in minutes', minutes ?? minutesOf(shown.timeLimitSeconds), setMinutes)}</div>
    <p class="quiet">It runs from Start, and nothing pauses it. A later solve keeps the reader’s streak, but is not ranked.
      Both settings apply from the next puzzle that nobody has opened.</p>
  </section>`;
}

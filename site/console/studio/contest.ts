import { html, type TemplateResult } from 'lit';
import type { EditionDraw, Standings } from '../../../shared/contract/contests.ts';
import type { Days } from '../../../shared/contract/editions.ts';
import type { Leaders } from '../../../shared/contract/fair-play.ts';
import { countOf } from '../../../shared/text.ts';
import { button } from '../../../widget/core/controls.ts';
import { badge, rows, warning } from '../controls.ts';
import { describeSolve, explainMarks, renderMarks } from '../moderation/scores.ts';
import { Panel } from '../panel.ts';
import { nameDay, nameInstant } from '../words.ts';
import { makeDrawFile, makeStandingsFile, readDraw } from './contest-files.ts';
import { nameFirstUnopened } from './first-change.ts';
import { addMonths, monthOf } from './months.ts';

const PAGE_SIZE = 20;
/** So many places of the draw are shown, and more if the winner comes after them. */
const SHOWN_PLACES = 5;

function renderRef(ref: string | null): unknown {
  return ref && html`<span class="line quiet">Your reference: <bdi>${ref}</bdi></span>`;
}

/** A contest's draw and standings. A prize is given from them, so the leaders carry the signs of a program. */
export class Contest extends Panel {
  private readonly contest = this.load(
    () => [this.place.date],
    async ([asked]) => {
      const date = await this.findContest(asked);
      return date ? { date, draw: await readDraw(this.scope, date) } : null;
    },
  );
  /** While the first contest is still to come. */
  private readonly firstDay = this.load(
    () => (this.contest.value === null && this.settings.contest && !this.place.date ? [] : undefined),
    async () => nameFirstUnopened(await this.scope.get<Days>('/days')),
  );
  private readonly shownDate = (): [string] | undefined =>
    this.contest.value ? [this.contest.value.date] : undefined;
  private readonly standings = this.list(this.shownDate, ([date], before?: Standings) =>
    this.scope.get<Standings>(`/days/${date}/standings`, { limit: PAGE_SIZE, cursor: before?.next }),
  );
  private readonly checked = this.load(this.shownDate, ([date]) =>
    this.scope.get<Leaders>('/leaders', { date, limit: PAGE_SIZE }),
  );

  protected override render(): TemplateResult {
    const shown = this.contest.error ? undefined : this.contest.value;
    const [first] = this.standings.value ?? [];
    return html`<section id="draw" class="card">
        <div class="heading"><h2>Contest${shown ? ` of ${nameDay(shown.date)}` : ''}</h2>${this.dayForm(shown?.date)}</div>
        ${this.renderLoad(this.contest, (day) => (day ? this.renderDraw(day.date, day.draw) : this.renderNone()))}
      </section>
      ${
        shown &&
        html`<section id="standings" class="card">
          <h2>${first ? (first.closed ? 'Final standings' : 'Standings so far') : 'Standings'}</h2>
          ${this.renderList(this.standings, (pages) => this.renderStandings(shown.date, pages))}
        </section>`
      }`;
  }

  private renderNone(): TemplateResult {
    const { date } = this.place;
    if (date) return html`<p>No contest has been opened for ${nameDay(date)}.</p>`;
    const next = this.settings.contest
      ? this.renderLoad(this.firstDay, (day) => html`<p>Each day is a contest from ${day}.</p>`)
      : html`<p>You can turn contests on under Settings.</p>`;
    return html`<p>No contest has been opened this month or last.</p>${next}`;
  }

  private renderDraw(date: string, draw: EditionDraw): TemplateResult {
    const { puzzleId, hash, secret, closesAt, lost } = draw;
    if (lost)
      return html`<p class="warning">The operator has restored a backup from before this contest closed, so its entrants are not known.
        The draw is not held again. A winner who was announced stands.</p>`;
    const command = `slideboard draw ${puzzleId} --api ${location.origin}`;
    return html`${secret ? this.renderOrder(date, draw) : html`<p>The draw is held when the contest closes: ${nameInstant(closesAt, this.settings.timeZone)}.</p>`}
      <h3>The draw’s hash, public since the contest opened</h3><pre>${hash}</pre>
      ${
        secret &&
        html`<h3>Its secret, public since the contest closed</h3><pre>${secret}</pre>
          <h3>Anyone with the Slideboard package can check the draw</h3><pre>${command}</pre>
          <p>${this.copyButton('command', command)}</p>`
      }`;
  }

  private renderOrder(date: string, { order, winner, total }: EditionDraw): TemplateResult {
    if (!total) return html`<p>Nobody was ranked when the contest closed, so the draw has no winner.</p>`;
    const winnerAt = order.findIndex(({ player }) => player.id === winner?.id);
    const places = rows(
      order.slice(0, winner ? Math.max(SHOWN_PLACES, winnerAt + 1) : undefined),
      ({ place }) => place,
      ({ place, player: { id, name }, ref, disqualified }) => html`<span class="rank">${place}</span>
        <span class="grow">${name === null ? 'An erased player' : this.playerButton({ id, name })}${renderRef(ref)}</span>
        ${badge(disqualified, 'Disqualified')}${id === winner?.id ? html`<b>Winner</b>` : ''}`,
      '',
    );
    return html`<p>${winner ? html`<b><bdi>${winner.name}</bdi></b> wins the draw` : 'Every place shown is disqualified, so nobody wins the draw'} among ${countOf(total, 'entrant')}.</p>
      ${places}
      ${warning(winner && !order[winnerAt]?.ref, 'Your site gave no reference for the winner, so this page cannot say which of your readers they are. Ask your developer to send one, such as a customer number. It appears here once the winner plays again.')}
      <p class="quiet">The entrants are those who were ranked at the closing. If you hide the winner’s solve or ban them, the prize passes to the next in this order.
        ${total > order.length ? `The file has the first ${order.length} places.` : ''}</p>
      <p>${button('Download the draw as CSV', () => this.saveCsv('place', () => makeDrawFile(this.scope, date)))}</p>`;
  }

  private renderStandings(date: string, pages: Standings[]): TemplateResult {
    const { total = 0 } = pages[0] ?? {};
    if (total === 0) return html`<p class="quiet">Nobody is ranked.</p>`;
    const renderEntry = (entry: Standings['entries'][number]): TemplateResult => {
      const { rank, player, ref } = entry;
      const score = this.checked.value?.leaders.find((leader) => leader.player.id === player.id)?.score;
      return html`<span class="rank">${rank}</span>
        <span class="grow">${this.playerButton(player)}${renderRef(ref)}</span><span>${describeSolve(entry)}</span>
        ${score && renderMarks(score, player)}`;
    };
    const entries = pages.flatMap((page) => page.entries);
    return html`<p class="quiet">${countOf(total, 'player')}, by moves, then time, then who finished first.</p>
      ${this.renderCheck(total)}
      <p>${button('Download the standings as CSV', () => this.saveCsv('player', () => makeStandingsFile(this.scope, date)))}</p>
      ${rows(entries, ({ player }) => player.id, renderEntry, '')}`;
  }

  /** A row with no mark looks clean, so this says which rows were not checked. */
  private renderCheck(total: number): TemplateResult {
    const { value: page, error } = this.checked;
    if (error || page?.leaders.length === 0)
      return html`<p class="warning">The solves could not be checked for the signs of a program.
        ${button('Check again', () => this.session.refresh(), { kind: 'link' })}</p>`;
    if (!page) return html`<p class="quiet">Checking the solves for the signs of a program…</p>`;
    const isPartial = page.leaders[0]?.score && page.leaders.length < total;
    return html`<p class="quiet">${explainMarks(page)}
      ${isPartial ? `Only the top ${page.leaders.length} are checked here. The Players tab checks the rest.` : ''}</p>`;
  }

  /** The day that was asked for, or else the latest past contest of this month or the last, or else today's. */
  private async findContest(asked: string | undefined): Promise<string | undefined> {
    const contestsIn = async (month: string | undefined): Promise<{ today: string; dates: string[] }> => {
      const { today, days } = await this.scope.get<Days>('/days', { month });
      return { today, dates: days.filter((day) => day.contest).map((day) => day.date) };
    };
    const { today, dates } = await contestsIn(asked && monthOf(asked));
    if (asked) return dates.find((date) => date === asked);
    const past = dates.filter((date) => date < today).at(-1);
    return past ?? (await contestsIn(addMonths(monthOf(today), -1))).dates.at(-1) ?? dates[0];
  }
}

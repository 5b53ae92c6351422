import { html, type TemplateResult } from 'lit';
import type { EditionDraw } from '../../shared/contract/contests.ts';
import { MAX_DRAWN_PLACES } from '../../shared/contract/edition-limits.ts';
import type { Days, EditionSettings } from '../../shared/contract/editions.ts';
import { countOf } from '../../shared/text.ts';
import { Load } from '../../widget/core/load.ts';
import { type OpenPlayer, onSubmit, playerButton, renderStatus } from '../admin/controls.ts';
import { saveDraw, saveStandings } from './contest-files.ts';
import { addMonths, monthOf, nameDay } from './dates.ts';
import { copyButton } from './fields.ts';
import type { EditorSession } from './session.ts';
import { ContestStandings, renderRef } from './standings.ts';

/** So many places of the draw are shown, and more if the winner comes after them. */
const SHOWN_PLACES = 5;

const ADD_REF =
  'Ask your developer to add the claim “ref”, such as a customer number. It appears here once the winner plays again.';

interface ContestDay {
  date: string;
  draw: EditionDraw;
}

function nameInstant(instant: string, timeZone: string): string {
  return `${new Date(instant).toLocaleString('en-GB', { dateStyle: 'long', timeStyle: 'short', timeZone })}, ${timeZone} time`;
}

/** A contest's draw and standings. */
export class ContestResults {
  /** Empty for the latest contest that has ended. */
  private date = '';
  private isExporting = false;
  private readonly day: Load<[string], ContestDay | null>;
  private readonly standings: ContestStandings;

  constructor(
    private readonly session: EditorSession,
    private readonly openPlayer: OpenPlayer,
    isShown: () => boolean,
  ) {
    this.day = new Load(session.host, {
      args: () => (isShown() ? [this.date] : undefined),
      fetch: async ([asked]) => {
        const date = await this.findContest(asked);
        if (!date) return null;
        return {
          date,
          draw: await session.get<EditionDraw>(`/days/${date}/draw`, { limit: MAX_DRAWN_PLACES }),
        };
      },
      revision: () => session.revision,
    });
    this.standings = new ContestStandings(session, openPlayer, () => this.day.value?.date);
  }

  render(settings: EditionSettings): TemplateResult {
    const { value: day, error } = this.day;
    const show = onSubmit(({ date = '' }) => {
      this.date = date;
      this.session.refresh();
    });
    return html`<section id="contest" class="card"><h2>${day && !error ? `Contest of ${nameDay(day.date)}` : 'Contest'}</h2>
        <form class="row" @submit=${show}>
          <label class="grow">Another contest’s day<input type="date" name="date" max="9999-12-31"></label><button>Show it</button>
        </form>
        ${error || day === undefined ? renderStatus(this.day) : day ? '' : html`<p>${this.explainNone(settings)}</p>`}
      </section>
      ${day && !error ? [this.renderDraw(day, settings), this.standings.render(() => this.export(() => saveStandings(this.session, day.date)))] : ''}`;
  }

  private explainNone({ contest }: EditionSettings): string {
    if (this.date) return `No contest has been opened for ${nameDay(this.date)}.`;
    return `No contest has been opened this month or last. ${contest ? 'The next puzzle will be one.' : 'You can turn contests on under Settings.'}`;
  }

  private renderDraw(day: ContestDay, { timeZone }: EditionSettings): TemplateResult {
    const { puzzleId, hash, secret, closesAt } = day.draw;
    const command = `slideboard draw ${puzzleId} --api ${location.origin}`;
    return html`<section id="draw" class="card"><h2>The draw</h2>
      ${secret ? this.renderOrder(day) : html`<p>It is held when the contest closes: ${nameInstant(closesAt, timeZone)}.</p>`}
      <h3>Hash, public since the contest opened</h3><pre>${hash}</pre>
      ${
        secret &&
        html`<h3>Secret, public since it closed</h3><pre>${secret}</pre>
          <h3>Anyone with the Slideboard package can check the draw</h3><pre>${command}</pre>
          <p>${copyButton(this.session, 'command', command)}</p>`
      }
    </section>`;
  }

  private renderOrder({ date, draw: { order, winner, ...draw } }: ContestDay): TemplateResult {
    if (order.length === 0)
      return html`<p>Nobody was ranked when the contest closed, so there is no winner.</p>`;
    const winnerAt = order.findIndex(({ player }) => player.id === winner?.id);
    const total = draw.total ?? 0;
    const renderPlace = ({
      place,
      player: { id, name },
      ref,
      disqualified,
    }: EditionDraw['order'][number]): TemplateResult =>
      html`<li><span class="quiet">${place}</span>
        <span class="grow">${name === null ? 'An erased player' : playerButton({ id, name }, this.openPlayer)}${renderRef(ref)}</span>
        ${disqualified ? html`<span class="badge">Disqualified</span>` : ''}${id === winner?.id ? html`<b>Winner</b>` : ''}</li>`;
    return html`<p>${winner ? html`<b><bdi>${winner.name}</bdi></b> wins the draw` : 'Every place shown is disqualified, so nobody wins the draw'} among ${countOf(total, 'entrant')}.</p>
      <ul class="rows">${order.slice(0, winner ? Math.max(SHOWN_PLACES, winnerAt + 1) : undefined).map(renderPlace)}</ul>
      ${winner && !order[winnerAt]?.ref ? html`<p class="warning">The winner’s token had no reference, so this page cannot say which of your readers they are. ${ADD_REF}</p>` : ''}
      <p class="quiet">If you hide the winner’s solve or ban them, the prize passes to the next in this order.
        ${total > order.length ? `The file has the first ${order.length} places.` : ''}</p>
      <p><button @click=${() => this.export(() => saveDraw(this.session, date))}>Download the draw as CSV</button></p>`;
  }

  private async export(save: () => Promise<string>): Promise<void> {
    if (this.isExporting) return;
    this.isExporting = true;
    await this.session.run(save);
    this.isExporting = false;
  }

  /** The day that was asked for, or else the latest past contest of this month or the last, or else today's. */
  private async findContest(asked: string): Promise<string | undefined> {
    const contestsIn = async (month: string | undefined): Promise<{ today: string; dates: string[] }> => {
      const { today, days } = await this.session.get<Days>('/days', { month });
      return {
        today,
        dates: days
          .filter((day) => day.contest)
          .map((day) => day.date)
          .sort(),
      };
    };
    const { today, dates } = await contestsIn(monthOf(asked) || undefined);
    if (asked) return dates.find((date) => date === asked);
    const past = dates.filter((date) => date < today).at(-1);
    return past ?? (await contestsIn(addMonths(monthOf(today), -1))).dates.at(-1) ?? dates[0];
  }
}

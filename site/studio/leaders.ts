import { html, type TemplateResult } from 'lit';
import type { Days } from '../../shared/contract/editions.ts';
import type { Entry, Page } from '../../shared/contract/rankings.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { choices, countOf, type OpenPlayer, onSubmit } from '../admin/controls.ts';
import { List } from '../admin/list.ts';
import { monthOf, nameDay } from './dates.ts';
import type { EditorSession } from './session.ts';

const PAGE_SIZE = 10;
const ORDERS = ['moves', 'time'] as const;

type Order = (typeof ORDERS)[number];
type Step = Pick<Page, 'entries' | 'next'> & { date: string };

/** The top of a day's ranking. */
export class Leaders {
  /** Empty for today. */
  private date = '';
  private by: Order = 'moves';
  private readonly list: List<[date: string, by: Order], Step>;

  constructor(
    private readonly session: EditorSession,
    private readonly openPlayer: OpenPlayer,
    isShown: () => boolean,
  ) {
    this.list = new List(session, {
      args: () => (isShown() ? [this.date, this.by] : undefined),
      fetch: ([date, by], before) => this.fetchStep(before?.date ?? date, by, before?.next ?? undefined),
    });
  }

  render(): TemplateResult {
    const show = onSubmit(({ date = '' }) => {
      this.date = date;
      this.session.refresh();
    });
    const choose = (by: Order): void => {
      this.by = by;
      this.session.host.requestUpdate();
    };
    return html`<section id="leaders" class="card">
      <div class="heading"><h2>Leaders</h2>${choices('Order', ORDERS, this.by, choose)}</div>
      <form class="row" @submit=${show}>
        <label class="grow">Day, if not today<input type="date" name="date" max="9999-12-31"></label><button>Show</button>
      </form>
      ${this.list.render((steps) => this.renderSteps(steps), 'Show more')}
    </section>`;
  }

  private renderSteps(steps: Step[]): TemplateResult {
    const entries = steps.flatMap((step) => step.entries);
    const renderEntry = ({ rank, player, moveCount = 0, timeMs }: Entry): TemplateResult =>
      html`<li class="entry"><span class="quiet">${rank}</span><button @click=${() => this.openPlayer(player.id)}
        ><bdi>${player.name}</bdi> <b>${timeMs === undefined ? countOf(moveCount, 'move') : formatTime(timeMs)}</b></button></li>`;
    return html`<h3>${steps[0] && nameDay(steps[0].date)}</h3>
      ${entries.length > 0 ? html`<ul class="rows">${entries.map(renderEntry)}</ul>` : html`<p class="quiet">Nobody is ranked.</p>`}`;
  }

  /** Asking for a ranking would draw the day, which then could not be planned. So the calendar is asked first. */
  private async fetchStep(asked: string, by: Order, cursor: string | undefined): Promise<Step> {
    const { today, days } = await this.session.get<Days>('/days', { month: monthOf(asked) || undefined });
    const date = asked || today;
    const day = days.find((one) => one.date === date);
    if (!day?.puzzleId) return { date, entries: [], next: null };
    // A page that is asked for with a player, even one who does not exist, is never stale.
    const query = { date, by, cursor, difficulty: day.difficulty, limit: PAGE_SIZE, player: 'nobody' };
    const { entries, next } = await this.session.getPublic<Page>('/rankings/daily', query);
    return { date, entries, next };
  }
}

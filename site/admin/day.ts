import { html, type TemplateResult } from 'lit';
import type { Repeats, Usage } from '../../shared/contract/admin.ts';
import { DIFFICULTIES, type Difficulty } from '../../shared/engine/difficulty.ts';
import { type Leaders, loadLeaders, renderLeaders } from './leaders.ts';
import type { Session } from './session.ts';
import { renderStorage } from './storage.ts';

const COUNTS: Record<keyof Usage['counts'], string> = {
  newPlayers: 'New players',
  starts: 'Starts',
  solves: 'Solves',
  improvements: 'Improvements',
  leagueSolves: 'In leagues',
};
const SHARES: Record<keyof Usage['freePlan'], string> = {
  rowsWritten: 'Rows written',
  rowsRead: 'Rows read',
  requests: 'Requests',
  databaseBytes: 'Database, bytes',
};

/** One day: its counts, its share of the free plan, its leaders, and the move lists that were sent twice. */
export class Day {
  usage: Usage | undefined;
  private leaders: Leaders[] = [];
  private readonly repeats = new Map<Difficulty, Repeats>();

  constructor(
    private readonly session: Session,
    private readonly openPlayer: (id: string) => void,
  ) {}

  async load(date?: string): Promise<void> {
    this.usage = await this.session.get<Usage>('/usage', { date });
    this.repeats.clear();
    this.leaders = [];
    if (this.usage.counts.solves === 0) return;
    this.leaders = await loadLeaders(this.usage.date);
    for (const difficulty of DIFFICULTIES) await this.loadRepeats(difficulty);
  }

  render({ date, counts, freePlan, storage, thinned }: Usage): TemplateResult {
    const { session } = this;
    return html`<h2>The day</h2>
      <form class="row" @submit=${session.submit((fields) => this.load(fields.date))}>
        <label>Date<input type="date" name="date" .value=${date}></label><button>Show</button>
      </form>
      ${thinned ? html`<p>This day has been thinned, so its starts and solves can no longer be counted.</p>` : ''}
      <dl class="figures">${Object.entries(COUNTS).map(
        ([name, label]) =>
          html`<div><dt>${label}</dt><dd>${counts[name as keyof typeof COUNTS].toLocaleString()}</dd></div>`,
      )}</dl>
      <table>
        <caption>Use of the free plan. All but the size is estimated from the counts.</caption>
        ${Object.entries(SHARES).map(([name, label]) => {
          const { used, limit } = freePlan[name as keyof typeof SHARES];
          return html`<tr><th scope="row">${label}</th>
            <td><meter aria-label=${label} max=${limit} high=${limit * 0.7} optimum="0" value=${used}></meter></td>
            <td>${((100 * used) / limit).toFixed(1)}%: ${used.toLocaleString()} of ${limit.toLocaleString()}</td></tr>`;
        })}
      </table>
      ${renderStorage(storage)}
      ${renderLeaders(this.leaders, this.openPlayer)}
      <h2>Repeated move lists</h2>
      <p class="quiet">Two people can find the same short solution. A long one, sent twice, was copied.</p>
      <ul>${[...this.repeats].map(([difficulty, page]) => this.renderRepeats(difficulty, page))}</ul>
      ${[...this.repeats.values()].some((page) => page.repeats.length > 0) ? '' : html`<p>None on this day.</p>`}`;
  }

  private renderRepeats(difficulty: Difficulty, { repeats, next }: Repeats): TemplateResult {
    const more = (): Promise<void> => this.session.run(() => this.loadRepeats(difficulty));
    return html`${repeats.map(
      ({ moveCount, total, players }) => html`<li class="row">
        <span>${difficulty}, ${moveCount} moves, ${total} players, first to last:</span>
        ${players.map(({ id, name }) => html`<button @click=${() => this.openPlayer(id)}><bdi>${name}</bdi></button>`)}
      </li>`,
    )}${next ? html`<li><button @click=${more}>More on ${difficulty}</button></li>` : ''}`;
  }

  private async loadRepeats(difficulty: Difficulty): Promise<void> {
    const before = this.repeats.get(difficulty);
    const puzzleId = this.leaders.find((one) => one.difficulty === difficulty)?.puzzleId;
    const page = await this.session.get<Repeats>(`/puzzles/${puzzleId}/repeats`, {
      cursor: before?.next,
    });
    this.repeats.set(difficulty, { ...page, repeats: [...(before?.repeats ?? []), ...page.repeats] });
  }
}

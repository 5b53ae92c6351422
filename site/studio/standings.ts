import { html, type TemplateResult } from 'lit';
import type { Standings } from '../../shared/contract/contests.ts';
import type { Leaders } from '../../shared/contract/fair-play.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { countOf } from '../../shared/text.ts';
import { Load } from '../../widget/core/load.ts';
import { type OpenPlayer, playerButton } from '../admin/controls.ts';
import { List } from '../admin/list.ts';
import { explainMarks, renderMarks } from '../admin/marks.ts';
import type { EditorSession } from './session.ts';

const PAGE_SIZE = 20;

export function renderRef(ref: string | null): unknown {
  return ref && html`<span class="quiet line">Your reference: <bdi>${ref}</bdi></span>`;
}

/** A contest's ranking. A prize is given from it, so its leaders carry the signs of a program. */
export class ContestStandings {
  private readonly list: List<[date: string], Standings>;
  private readonly checked: Load<[date: string], Leaders>;

  constructor(
    private readonly session: EditorSession,
    private readonly openPlayer: OpenPlayer,
    shownDate: () => string | undefined,
  ) {
    const args = (): [string] | undefined => {
      const date = shownDate();
      return date ? [date] : undefined;
    };
    this.list = new List(session, {
      args,
      fetch: ([date], before) =>
        session.get<Standings>(`/days/${date}/standings`, {
          limit: PAGE_SIZE,
          cursor: before?.next ?? undefined,
        }),
    });
    this.checked = new Load(session.host, {
      args,
      fetch: ([date]) => session.get<Leaders>('/leaders', { date, limit: PAGE_SIZE }),
      revision: () => session.revision,
    });
  }

  render(download: () => void): TemplateResult {
    const [first] = this.list.pages ?? [];
    const renderPages = (pages: Standings[]): TemplateResult =>
      first?.total
        ? html`<p class="quiet">${countOf(first.total, 'player')}, by moves, then time, then who finished first.
              ${first.thinned ? 'The contest is so old that only its first 100 are kept.' : ''}</p>
            ${this.renderCheck(first.total)}
            <p><button @click=${download}>Download the standings as CSV</button></p>
            <ul class="rows">${pages.flatMap(({ entries }) => entries).map((entry) => this.renderEntry(entry))}</ul>`
        : html`<p class="quiet">Nobody is ranked.</p>`;
    return html`<section id="standings" class="card">
      <h2>${first ? (first.closed ? 'Final standings' : 'Standings so far') : 'Standings'}</h2>
      ${this.list.render(renderPages, 'Show more')}
    </section>`;
  }

  /** A row with no mark looks clean, so this says which rows were not checked. */
  private renderCheck(total: number): TemplateResult {
    const { value: page, error } = this.checked;
    if (error || page?.leaders.length === 0)
      return html`<p class="warning">The solves could not be checked for the signs of a program.
        <button class="link" @click=${() => this.session.refresh()}>Check again</button></p>`;
    if (!page) return html`<p class="quiet">Checking the solves for the signs of a program…</p>`;
    const isPartial = page.leaders[0]?.score && page.leaders.length < total;
    return html`<p class="quiet">${explainMarks(page)}
      ${isPartial ? `Only the top ${page.leaders.length} are checked here. The Players tab checks the rest.` : ''}</p>`;
  }

  private renderEntry({
    rank,
    player,
    ref,
    moveCount = 0,
    timeMs,
  }: Standings['entries'][number]): TemplateResult {
    const score = this.checked.value?.leaders.find((leader) => leader.player.id === player.id)?.score;
    return html`<li><span class="quiet">${rank}</span>
      <span class="grow">${playerButton(player, this.openPlayer)}${renderRef(ref)}</span>
      <span class="result"><b>${countOf(moveCount, 'move')}</b>
        <span class="line">${timeMs === undefined ? 'untimed' : formatTime(timeMs)}</span></span>
      ${score && renderMarks(score, player.id)}</li>`;
  }
}

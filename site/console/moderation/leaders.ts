import { html, type TemplateResult } from 'lit';
import type { Repeats } from '../../../shared/contract/admin.ts';
import type { Leader, Leaders as Page } from '../../../shared/contract/fair-play.ts';
import { makeBoard } from '../../../shared/engine/board-text.ts';
import { DIFFICULTIES, type Difficulty } from '../../../shared/engine/difficulty.ts';
import { countOf } from '../../../shared/text.ts';
import { choices } from '../../../widget/core/controls.ts';
import { rows } from '../controls.ts';
import { Panel } from '../panel.ts';
import { capitalise, nameDay } from '../words.ts';
import { describeSolve, explainMarks, ScoreTools, SEALED } from './scores.ts';

const PAGE_SIZE = 5;
const TITLES = { moves: 'Fewest moves', time: 'Fastest', hidden: 'Hidden scores' };

/** A day's leaders. A cheat is first seen at the top of a ranking, and their name alone may not find them. */
export class Leaders extends Panel {
  private readonly lists = (['moves', 'time', 'hidden'] as const).map((list) => ({
    name: list,
    tools: new ScoreTools(this),
    pages: this.list(
      () => [this.place.date, this.level],
      ([date, difficulty], before?: Page) =>
        this.scope.get<Page>('/leaders', {
          date: before?.date ?? date,
          difficulty,
          list,
          limit: PAGE_SIZE,
          cursor: before?.next,
        }),
    ),
  }));
  private readonly repeats = this.list(
    () => (this.first?.board && !this.scope.edition ? [`${this.first.date}-${this.level}`] : undefined),
    ([puzzle], before?: Repeats) =>
      this.scope.get<Repeats>(`/puzzles/${puzzle}/repeats`, { cursor: before?.next }),
  );

  /** Only the main puzzles have more than one. */
  private get level(): Difficulty {
    return DIFFICULTIES.find((level) => level === this.place.level) ?? 'normal';
  }

  private get first(): Page | undefined {
    const pages = this.lists[0]?.pages;
    return pages?.error ? undefined : pages?.value?.[0];
  }

  protected override render(): TemplateResult {
    const { first, scope } = this;
    const [leader] = first?.leaders ?? [];
    // The lists mostly load and fail together, so the others wait for the first.
    const shown = this.lists.filter(
      ({ name, pages }) =>
        name === 'moves' || (first && (name === 'time' || pages.error || pages.value?.[0]?.leaders[0])),
    );
    return html`<section id="leaders" class="card">
        <div class="heading"><h2>Leaders${first && scope.edition ? ` on ${nameDay(first.date)}` : ''}</h2>
          ${scope.edition ? this.dayForm(first?.date) : choices('Level', DIFFICULTIES, this.level, capitalise, (level) => this.go({ level }))}</div>
        ${first && leader ? html`<p class="quiet">${explainMarks(first)} ${leader.score && !first.board ? SEALED : ''}</p>` : ''}
        <div class="columns wide">${shown.map((list) => this.renderLeaders(list))}</div>
      </section>
      ${first && !scope.edition ? this.renderRepeats(first) : ''}`;
  }

  private renderLeaders({ name, tools, pages }: Leaders['lists'][number]): TemplateResult {
    const renderLeader = (leader: Leader, board: Page['board'] | undefined): TemplateResult => {
      const { rank, player, score } = leader;
      return html`<span>${rank && html`<span class="rank">${rank}</span>`} ${this.playerButton(player)}<span class="line quiet">${describeSolve(score ?? leader)}</span></span>
        ${score && tools.render(player, score, name === 'hidden', async () => (board ? makeBoard(board) : ''))}`;
    };
    return html`<div data-list=${name}><h3>${TITLES[name]}</h3>${this.renderList(pages, (all) =>
      rows(
        all.flatMap((page) => page.leaders),
        ({ player, score }) => score?.id ?? player.id,
        (leader) => renderLeader(leader, all[0]?.board),
        'Nobody is ranked.',
      ),
    )}</div>`;
  }

  private renderRepeats({ board }: Page): TemplateResult {
    const renderPages = (pages: Repeats[]): TemplateResult =>
      rows(
        pages.flatMap((page) => page.repeats),
        (repeat) => repeat.players[0]?.id + String(repeat.moveCount),
        ({ moveCount, total, players }) =>
          html`<span class="line">${capitalise(this.level)}, ${countOf(moveCount, 'move')}, ${countOf(total, 'player')}, earliest first:</span>
            ${players.map((player) => this.playerButton(player))}`,
        'None on this puzzle.',
      );
    return html`<section class="card"><h2>Repeated move lists</h2>
      <p class="quiet">Two people can find the same short solution. A long one, sent twice, was most likely copied.
        Lists that differ only by loops count as the same.</p>
      ${board ? this.renderList(this.repeats, renderPages) : renderPages([])}
    </section>`;
  }
}

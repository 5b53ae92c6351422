import { type CSSResultGroup, html, type TemplateResult, unsafeCSS } from 'lit';
import { getArchive } from '../../shared/client/calls/puzzles.ts';
import type { Archive } from '../../shared/contract/statistics.ts';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { formatDate } from '../../widget/core/dates.ts';
import { SlideboardElement } from '../../widget/core/element.ts';
import { Paged } from '../../widget/core/paged.ts';
import styles from './list.css';

type Puzzle = Archive['puzzles'][number];

const DAYS_A_PAGE = 10;

export function nameDay(date: string): string {
  return formatDate(date, 'en', { dateStyle: 'full' });
}

function describeRanking({ total, leaders: [leader] }: Puzzle): TemplateResult | string {
  if (!leader) return 'Nobody solved it';
  return html`<bdi>${leader.player.name}</bdi> led with ${leader.moveCount} moves · ${total.toLocaleString('en')} ranked`;
}

/** Past puzzles by day, each a link to its own page. */
export class ArchiveList extends SlideboardElement {
  static override styles: CSSResultGroup = [SlideboardElement.styles, unsafeCSS(styles)];
  override readonly translated = false;
  private readonly puzzles = new Paged<Puzzle>(this);

  protected renderContent(): unknown {
    return this.puzzles.render(
      this.server.api,
      async (cursor) => {
        const limit = DAYS_A_PAGE * DIFFICULTIES.length;
        const { puzzles, next } = await getArchive(this.server, { cursor, limit });
        return { items: puzzles, next };
      },
      (puzzles) => this.renderDays(puzzles),
    );
  }

  private renderDays(puzzles: Puzzle[]): unknown {
    if (puzzles.length === 0) return html`<p>Nothing yet. Today's puzzles come here tomorrow.</p>`;
    const byId = new Map(puzzles.map((puzzle) => [puzzle.id, puzzle]));
    return [...new Set(puzzles.map(({ date }) => date))].map(
      (date) => html`<h2>${nameDay(date)}</h2>
        <div class="day">${DIFFICULTIES.map((level) => this.renderPuzzle(byId.get(`${date}-${level}`)))}</div>`,
    );
  }

  private renderPuzzle(puzzle: Puzzle | undefined): unknown {
    if (!puzzle) return '';
    const { date, difficulty } = puzzle;
    return html`<a href="/archive?${new URLSearchParams({ date, difficulty })}">
      <b>${this.words()(difficulty)}<span class="unseen">, ${nameDay(date)}</span></b>
      <span class="quiet">${describeRanking(puzzle)}</span></a>`;
  }
}

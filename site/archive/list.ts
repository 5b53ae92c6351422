import { html, type TemplateResult } from 'lit';
import { getArchive } from '../../shared/client/calls/puzzles.ts';
import type { Archive } from '../../shared/contract/statistics.ts';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { formatDate } from '../../widget/core/dates.ts';
import { define } from '../../widget/core/define.ts';
import { Paged } from '../../widget/core/paged.ts';
import { View } from '../../widget/core/view.ts';
import { SlideboardElement } from '../../widget/tags/element.ts';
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
class ArchiveView extends View {
  static override styles = styles;

  private readonly puzzles = new Paged(this, {
    args: () => [],
    fetch: async (_, cursor) => {
      const { puzzles, next } = await getArchive(this.store, {
        cursor,
        limit: DAYS_A_PAGE * DIFFICULTIES.length,
      });
      return { items: puzzles, next };
    },
  });

  protected override render(): unknown {
    return this.puzzles.render((puzzles) => this.renderDays(puzzles));
  }

  private renderDays(puzzles: Puzzle[]): unknown {
    if (puzzles.length === 0) return html`<p>Nothing yet. Today's puzzles come here tomorrow.</p>`;
    return [...new Set(puzzles.map(({ date }) => date))].map(
      (date) => html`<h2>${nameDay(date)}</h2>
        <div class="day">${DIFFICULTIES.map((level) => this.renderPuzzle(puzzles.find((puzzle) => puzzle.date === date && puzzle.difficulty === level)))}</div>`,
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

define('slideboard-archive-view', ArchiveView);

export class ArchiveList extends SlideboardElement {
  protected override readonly isTranslated = false;

  protected renderView(): TemplateResult {
    return html`<slideboard-archive-view></slideboard-archive-view>`;
  }
}

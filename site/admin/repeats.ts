import { html, type TemplateResult } from 'lit';
import type { Repeats } from '../../shared/contract/admin.ts';
import { DIFFICULTIES, type Difficulty } from '../../shared/engine/difficulty.ts';
import { countOf } from '../../shared/text.ts';
import { capitalise, type OpenPlayer, playerButton } from './controls.ts';
import { ifMissing } from './errors.ts';
import { List } from './list.ts';
import type { Session } from './session.ts';

/** The move lists of a day that more than one player sent. */
export class RepeatedLists {
  private readonly levels: { difficulty: Difficulty; list: List<[date: string], Repeats> }[];

  constructor(
    session: Session,
    private readonly openPlayer: OpenPlayer,
    shownDate: () => string | undefined,
  ) {
    this.levels = DIFFICULTIES.map((difficulty) => ({
      difficulty,
      list: new List(session, {
        args: () => {
          const date = shownDate();
          return date ? [date] : undefined;
        },
        fetch: ([date], before) =>
          session
            .get<Repeats>(`/puzzles/${date}-${difficulty}/repeats`, { cursor: before?.next })
            .catch(ifMissing<Repeats>({ repeats: [], next: null })),
      }),
    }));
  }

  render(): TemplateResult {
    const isEmpty = this.levels.every(({ list }) => list.pages?.[0]?.repeats.length === 0);
    // The three lists mostly load and fail together, so only the first that is missing says so.
    const missing = this.levels.find(({ list }) => !list.pages);
    return html`<section class="card">
      <h2>Repeated move lists</h2>
      <p class="quiet">Two people can find the same short solution. A long one, sent twice, was most likely copied.
        Lists that differ only by loops count as the same.</p>
      ${this.levels
        .filter((level) => level.list.pages || level === missing)
        .map(({ difficulty, list }) =>
          list.render((pages) => this.renderRepeats(difficulty, pages), `More on ${difficulty}`),
        )}
      ${isEmpty ? html`<p>None on this day.</p>` : ''}
    </section>`;
  }

  private renderRepeats(difficulty: Difficulty, pages: Repeats[]): TemplateResult | '' {
    const repeats = pages.flatMap((page) => page.repeats);
    if (repeats.length === 0) return '';
    return html`<ul class="rows">${repeats.map(
      ({ moveCount, total, players }) => html`<li>
        <span class="grow">${capitalise(difficulty)}, ${countOf(moveCount, 'move')}, ${countOf(total, 'player')}, earliest first:</span>
        <span class="row">${players.map((player) => playerButton(player, this.openPlayer))}</span>
      </li>`,
    )}</ul>`;
  }
}

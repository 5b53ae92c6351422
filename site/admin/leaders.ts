import { html, type TemplateResult } from 'lit';
import { getRanking } from '../../shared/client/calls/rankings.ts';
import type { Entry, Page } from '../../shared/contract/rankings.ts';
import { DIFFICULTIES, type Difficulty } from '../../shared/engine/difficulty.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { choices, type OpenPlayer } from './controls.ts';
import { ifMissing } from './errors.ts';
import { List } from './list.ts';
import type { Session } from './session.ts';

const PAGE_SIZE = 5;

type Entries = Pick<Page, 'entries' | 'next'>;
type Ranking = List<[date: string, difficulty: Difficulty], Entries>;

/** A cheat is first seen at the top of a ranking, and their name alone may not find them: others can share it. */
export class Leaders {
  private difficulty: Difficulty = 'normal';
  private readonly byMoves: Ranking;
  private readonly byTime: Ranking;

  constructor(
    private readonly session: Session,
    private readonly openPlayer: OpenPlayer,
    private readonly shownDate: () => string | undefined,
  ) {
    this.byMoves = this.makeRanking('moves');
    this.byTime = this.makeRanking('time');
  }

  render(): TemplateResult {
    const choose = (difficulty: Difficulty): void => {
      this.difficulty = difficulty;
      this.session.host.requestUpdate();
    };
    return html`<section id="leaders" class="card">
      <div class="heading"><h2>Leaders</h2>${choices('Level', DIFFICULTIES, this.difficulty, choose)}</div>
      <div class="columns">${this.renderRanking('Fewest moves', this.byMoves)}${this.renderRanking('Fastest', this.byTime)}</div>
    </section>`;
  }

  private makeRanking(by: 'moves' | 'time'): Ranking {
    return new List(this.session, {
      args: () => {
        const date = this.shownDate();
        return date ? [date, this.difficulty] : undefined;
      },
      fetch: ([date, difficulty], before) => {
        // A page that is asked for with a player, even one who does not exist, is never stale.
        const query = {
          date,
          difficulty,
          by,
          limit: PAGE_SIZE,
          player: 'nobody',
          cursor: before?.next ?? undefined,
        };
        return getRanking(this.session, 'daily', query).catch(
          ifMissing<Entries>({ entries: [], next: null }),
        );
      },
    });
  }

  private renderRanking(title: string, ranking: Ranking): TemplateResult {
    const renderPages = (pages: Entries[]): TemplateResult => {
      const entries = pages.flatMap((page) => page.entries);
      if (entries.length === 0) return html`<p class="quiet">Nobody is ranked.</p>`;
      return html`<ul class="rows">${entries.map((entry) => this.renderEntry(entry))}</ul>`;
    };
    return html`<div><h3>${title}</h3>${ranking.render(renderPages, 'Show more')}</div>`;
  }

  private renderEntry({ rank, player, moveCount, timeMs }: Entry): TemplateResult {
    return html`<li class="entry"><span class="quiet">${rank}</span><button @click=${() => this.openPlayer(player.id)}
      ><bdi>${player.name}</bdi> <b>${timeMs === undefined ? moveCount : formatTime(timeMs)}</b></button></li>`;
  }
}

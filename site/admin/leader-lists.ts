// A day's leaders for the operator and for an editor: the signs of a program, the replay, Hide and Restore.

import { html, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { AssessedScore, Leader, Leaders, LeadersQuery } from '../../shared/contract/fair-play.ts';
import { makeBoard } from '../../shared/engine/board-text.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { countOf } from '../../shared/text.ts';
import type { OpenPlayer } from './controls.ts';
import { List } from './list.ts';
import { explainMarks, renderMarks } from './marks.ts';
import type { Session } from './session.ts';

export const SEALED = 'The replay comes when the contest closes.';

const PAGE_SIZE = 5;

type ListName = LeadersQuery['list'];

/** An empty date is today. An edition has no levels. */
type Choice = [date: string, difficulty?: string];

export class LeaderLists {
  private readonly lists: Record<ListName, List<Choice, Leaders>>;
  /** A score can be in both rankings, so the list is named too. */
  private watched: { list: ListName; scoreId: string } | undefined;

  constructor(
    private readonly session: Session,
    private readonly openPlayer: OpenPlayer,
    chosen: () => Choice | undefined,
  ) {
    const makeList = (list: ListName): List<Choice, Leaders> =>
      new List(session, {
        args: chosen,
        fetch: ([date, difficulty], before) =>
          session.get('/leaders', {
            date: before?.date ?? (date || undefined),
            difficulty,
            list,
            limit: PAGE_SIZE,
            cursor: before?.next,
          }),
      });
    this.lists = { moves: makeList('moves'), time: makeList('time'), hidden: makeList('hidden') };
  }

  /** The day that is on screen, once it has loaded. */
  get date(): string | undefined {
    return this.lists.moves.pages?.[0]?.date;
  }

  render(): TemplateResult {
    const { moves, hidden } = this.lists;
    // The lists mostly load and fail together, so that of the hidden scores waits for the first.
    const showsHidden = moves.pages && hidden.pages?.[0]?.leaders.length !== 0;
    return html`${this.renderNote()}
      <div class="columns leaders">${this.renderList('moves', 'Fewest moves')}${this.renderList('time', 'Fastest')}</div>
      ${showsHidden ? html`<div class="columns leaders">${this.renderList('hidden', 'Hidden scores')}</div>` : ''}`;
  }

  private renderNote(): TemplateResult | '' {
    const page = this.lists.moves.pages?.[0];
    if (!page?.leaders[0]) return '';
    const isSealed = page.leaders[0].score && !page.board;
    return html`<p class="quiet">${explainMarks(page)} ${isSealed ? SEALED : ''}</p>`;
  }

  private renderList(list: ListName, title: string): TemplateResult {
    const renderPages = (pages: Leaders[]): TemplateResult => {
      const leaders = pages.flatMap((page) => page.leaders);
      if (leaders.length === 0) return html`<p class="quiet">Nobody is ranked.</p>`;
      // Keyed, so that the focus never passes from one score's Hide to that of the next.
      return html`<ul class="rows">${repeat(
        leaders,
        ({ player, score }) => score?.id ?? player.id,
        (leader) => this.renderLeader(list, leader, pages[0]?.board),
      )}</ul>`;
    };
    return html`<div data-list=${list}><h3>${title}</h3>${this.lists[list].render(renderPages, 'Show more')}</div>`;
  }

  private renderLeader(list: ListName, leader: Leader, board?: Leaders['board']): TemplateResult {
    const { rank, player, moveCount, timeMs = 0, score } = leader;
    return html`<li class="leader">
      <div class=${rank === null ? 'who' : 'who entry'}>
        ${rank && html`<span class="quiet">${rank}</span>`}
        <button @click=${() => this.openPlayer(player.id)}><bdi>${player.name}</bdi> <b>${list === 'time' ? formatTime(timeMs) : moveCount}</b></button>
      </div>
      ${score && this.renderScore(list, leader, score, board)}
    </li>`;
  }

  private renderScore(
    list: ListName,
    { player }: Leader,
    score: AssessedScore,
    board?: Leaders['board'],
  ): TemplateResult {
    const { id, moveCount, timeMs, moves } = score;
    const isHidden = list === 'hidden';
    const isWatched = this.watched?.list === list && this.watched.scoreId === id;
    const watch = (): void => {
      this.watched = isWatched ? undefined : { list, scoreId: id };
      this.session.host.requestUpdate();
    };
    const action = isHidden ? 'Restore' : 'Hide';
    const length = countOf(moveCount, 'move');
    const setHidden = (hidden: boolean): Promise<void> =>
      this.session.change(async () => {
        if (isWatched) this.watched = undefined;
        await this.session.send('PATCH', `/players/${player.id}/scores/${id}`, { body: { hidden } });
        const undo = hidden ? html` <button class="link" @click=${() => setHidden(false)}>Undo</button>` : '';
        return html`${hidden ? 'Hid' : 'Restored'} the score of ${length} by <bdi>${player.name}</bdi>.${undo}`;
      });
    return html`<div class="row">
        <span class="grow quiet">${length}, ${timeMs === null ? 'untimed' : formatTime(timeMs)}</span>
        ${board && html`<button aria-label="Watch ${length} by ${player.name}" aria-expanded=${isWatched} @click=${watch}>Watch</button>`}
        <button aria-label="${action} ${length} by ${player.name}" @click=${() => setHidden(!isHidden)}>${action}</button>
      </div>
      ${renderMarks(score, player.id)}
      ${isWatched && board ? html`<slideboard-replay board=${makeBoard(board)} moves=${moves}></slideboard-replay>` : ''}`;
  }
}

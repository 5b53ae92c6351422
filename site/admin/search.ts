import { html, type TemplateResult } from 'lit';
import type { PlayerSearch as SearchQuery } from '../../shared/contract/admin.ts';
import type { Readers } from '../../shared/contract/editions.ts';
import type { Player } from '../../shared/contract/players.ts';
import { type OpenPlayer, onSubmit, playerButton } from './controls.ts';
import { List } from './list.ts';
import type { Session } from './session.ts';

/** One press of Find makes no more requests than this, as each may read thousands of rows. */
const REQUESTS_IN_A_STEP = 5;
/** A step also ends once it has found this many. */
const ENOUGH_PLAYERS = 20;

interface Step {
  players: Player[];
  next: Pick<SearchQuery, 'match' | 'cursor'> | null;
}

/** Finds players: first by id and by the start of their name, which is quick, and then by any part of it. */
export class PlayerSearch {
  /** A new object for each press of Find, so that the same words are looked for again. */
  private search: { q: string } | undefined;
  private readonly list: List<[{ q: string }], Step>;

  constructor(
    private readonly session: Session,
    private readonly openPlayer: OpenPlayer,
  ) {
    this.list = new List(session, {
      args: () => this.search && [this.search],
      fetch: ([{ q }], before) => this.fetchStep(q, before?.next ?? { match: 'start' }),
      ignoresChanges: true,
    });
  }

  /** Shows a player's new name or ban in the results. */
  replace(player: Player): void {
    this.list.amend(({ players, next }) => ({
      players: players.map((found) => (found.id === player.id ? player : found)),
      next,
    }));
  }

  /** Takes an erased player out of the results. */
  remove(id: string): void {
    this.list.amend(({ players, next }) => ({ players: players.filter((found) => found.id !== id), next }));
  }

  render(): TemplateResult {
    const find = onSubmit(({ q = '' }) => {
      this.search = { q };
      this.session.say(undefined);
    });
    return html`<section class="card">
      <h2>Players</h2>
      <form class="row" @submit=${find}>
        <label class="grow">Name or id<input name="q" type="search" dir="auto" maxlength="200" autocomplete="off" placeholder="Any part of a name"></label>
        <button class="primary">Find</button>
      </form>
      ${this.list.render((steps) => this.renderFound(steps), 'Keep looking')}
    </section>`;
  }

  private renderFound(steps: Step[]): TemplateResult {
    // Both kinds of search find a name that begins with the words.
    const found = new Map(steps.flatMap(({ players }) => players).map((player) => [player.id, player]));
    const none = steps.at(-1)?.next
      ? 'None so far, with more players to look through.'
      : 'No player was found.';
    if (found.size === 0) return html`<p role="status">${none}</p>`;
    return html`<ul class="rows">${[...found.values()].map(
      (player) => html`<li>
        <span class="grow">${playerButton(player, this.openPlayer)} ${player.banned ? html`<span class="badge">Banned</span>` : ''}</span>
        <code class="quiet">${player.id}</code>
      </li>`,
    )}</ul>`;
  }

  private async fetchStep(q: string, from: Step['next']): Promise<Step> {
    const step: Step = { players: [], next: from };
    for (
      let sent = 0;
      step.next && sent < REQUESTS_IN_A_STEP && step.players.length < ENOUGH_PLAYERS;
      sent++
    ) {
      const { match } = step.next;
      const { players, next } = await this.session.get<Readers>('/players', { q, ...step.next });
      step.players.push(...players);
      if (next) step.next = { match, cursor: next };
      else step.next = match === 'start' && q.trim() ? { match: 'anywhere' } : null;
    }
    return step;
  }
}

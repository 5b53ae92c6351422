// The lists of players: those who were searched for, and those who are banned or set apart.
import { html, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import type { Reader, Readers } from '../../../shared/contract/editions.ts';
import { Pages } from '../../../widget/core/pages.ts';
import { badge, onSubmit, rows } from '../controls.ts';
import { Panel } from '../panel.ts';
import { apartButton, whyApart } from './apart.ts';

/** One press of Find makes no more requests than this, as each may read thousands of rows. */
const MAX_REQUESTS_IN_A_STEP = 5;
/** A step also ends once it has found this many. */
const ENOUGH_PLAYERS = 20;

interface Step {
  players: Reader[];
  next: { match: 'start' | 'anywhere'; cursor?: string } | null;
}

abstract class PlayerList extends Panel {
  /** A player may be on several pages, and is listed once. */
  protected renderPlayers(players: Reader[], none: string): TemplateResult {
    return rows(
      [...new Map(players.map((player) => [player.id, player])).values()],
      ({ id }) => id,
      (
        player,
      ) => html`<span class="grow">${this.playerButton(player)} ${badge(player.banned, 'Banned')}</span>
        <code class="quiet"><bdi>${player.ref ?? player.id}</bdi></code>`,
      none,
    );
  }
}

/** It looks first by id and by the start of a name, which is quick, and then by any part of a name. */
export class PlayerSearch extends PlayerList {
  /** A new object for each press of Find, so that the same words are looked for again. */
  @state() private search: { q: string } | undefined;
  private readonly found = new Pages(this, {
    args: () => this.search && [this.search],
    fetch: ([{ q }], before?: Step) => this.fetchStep(q, before),
    revision: () => this.session.recounts,
  });

  protected override render(): TemplateResult {
    const { edition } = this.scope;
    const find = onSubmit(({ q = '' }) => {
      this.search = { q: q.trim() };
      this.session.say(undefined);
    });
    return html`<section id="search" class="card"><h2>Find a player</h2>
      <form class="row" @submit=${find}>
        <label class="grow">Name or id<input name="q" type="search" dir="auto" maxlength="255" autocomplete="off"
          placeholder="Any part of a name" ?required=${!!edition} pattern=${edition ? '.*\\S.*' : '.*'}></label>
        <button class="primary">Find</button>
      </form>
      ${edition && html`<p class="quiet">A reader of your site is also found by your site’s id for them, and by its reference.</p>`}
      ${this.search && this.renderList(this.found, (steps) => this.renderFound(steps), 'Keep looking')}
    </section>`;
  }

  private renderFound(steps: Step[]): TemplateResult {
    const { changedPlayers } = this.scope;
    const players = steps
      .flatMap((step) => step.players)
      .flatMap((player) => (changedPlayers.has(player.id) ? (changedPlayers.get(player.id) ?? []) : player));
    const none = steps.at(-1)?.next
      ? 'None so far, with more players to look through.'
      : 'No player was found.';
    return this.renderPlayers(players, none);
  }

  private async fetchStep(q: string, before: Step | undefined): Promise<Step> {
    const step: Step = { players: [], next: before?.next ?? { match: 'start' } };
    for (let sent = 0; step.next && sent < MAX_REQUESTS_IN_A_STEP; sent++) {
      const { match } = step.next;
      const { players, next } = await this.scope.get<Readers>('/players', { q, ...step.next });
      step.players.push(...players);
      if (next) step.next = { match, cursor: next };
      else step.next = match === 'start' && q ? { match: 'anywhere' } : null;
      if (step.players.length >= ENOUGH_PLAYERS) break;
    }
    if (!before) this.scope.changedPlayers.clear();
    return step;
  }
}

export class Bans extends PlayerList {
  private readonly banned = this.list(
    () => [],
    (_, before?: Readers) => this.scope.get<Readers>('/players', { banned: true, cursor: before?.next }),
  );

  protected override render(): TemplateResult {
    const playersOn = (pages: Readers[]): Reader[] => pages.flatMap((page) => page.players);
    return html`<section id="banned" class="card"><h2>${this.scope.edition ? 'Banned from this edition' : 'Banned'}</h2>
      ${this.renderList(this.banned, (pages) => this.renderPlayers(playersOn(pages), 'Nobody is banned.'))}
    </section>`;
  }
}

/** The players who are left out of the rankings of people, and why. */
export class SetApart extends Panel {
  private readonly apart = this.list(
    () => [],
    (_, before?: Readers) => this.scope.get<Readers>('/players', { setApart: true, cursor: before?.next }),
  );

  protected override render(): TemplateResult {
    const renderPlayer = (player: Reader): TemplateResult =>
      html`<span class="grow">${this.playerButton(player)}<span class="line quiet">${whyApart(player)}</span></span>
        ${apartButton(this, player)}`;
    const renderPages = (pages: Readers[]): TemplateResult =>
      rows(
        pages.flatMap((page) => page.players),
        ({ id }) => id,
        renderPlayer,
        'Nobody is set apart.',
      );
    return html`<section id="apart" class="card"><h2>Set apart</h2>
      <p class="quiet">They are left out of the ranking of people. They keep their points, their streak and their rank among everyone.</p>
      ${this.renderList(this.apart, renderPages)}
    </section>`;
  }
}

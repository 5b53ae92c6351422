import { html, type TemplateResult } from 'lit';
import type { Readers } from '../../shared/contract/editions.ts';
import { type OpenPlayer, onSubmit, playerButton } from '../admin/controls.ts';
import { List } from '../admin/list.ts';
import type { EditorSession } from './session.ts';

/** The search for a player, and the list of those who are banned. */
export class ReaderLists {
  private query = '';
  private readonly found: List<[q: string], Readers>;
  private readonly banned: List<[], Readers>;

  constructor(
    private readonly session: EditorSession,
    private readonly openPlayer: OpenPlayer,
    isShown: () => boolean,
  ) {
    this.found = new List(session, {
      args: () => (isShown() && this.query ? [this.query] : undefined),
      fetch: ([q], before) => session.get('/players', { q, cursor: before?.next }),
    });
    this.banned = new List(session, {
      args: () => (isShown() ? [] : undefined),
      fetch: (_, before) => session.get('/players', { cursor: before?.next }),
    });
  }

  render(): TemplateResult {
    const find = onSubmit(({ q = '' }) => {
      this.query = q.trim();
      this.session.refresh();
    });
    return html`<section id="search" class="card"><h2>Find a player</h2>
        <form class="row" @submit=${find}>
          <label class="grow">Name or id<input name="q" type="search" dir="auto" maxlength="255" autocomplete="off" required></label>
          <button class="primary">Find</button>
        </form>
        <p class="quiet">A reader of your site is found by the start of their name, or by your site’s id for them (their <code>sub</code>).
          Anyone else is found by their player id, or among the leaders.</p>
        ${this.found.render((pages) => this.renderPages(pages, 'No player was found.'), 'Show more')}
      </section>
      <section id="banned" class="card"><h2>Banned from this edition</h2>
        ${this.banned.render((pages) => this.renderPages(pages, 'Nobody is banned.'), 'Show more')}
      </section>`;
  }

  private renderPages(pages: Readers[], none: string): TemplateResult {
    const players = new Map(pages.flatMap((page) => page.players).map((player) => [player.id, player]));
    if (players.size === 0) return html`<p role="status">${none}</p>`;
    return html`<ul class="rows">${[...players.values()].map(
      (player) => html`<li>
        <span class="grow">${playerButton(player, this.openPlayer)} ${player.banned ? html`<span class="badge">Banned</span>` : ''}</span>
        <code class="quiet">${player.id}</code>
      </li>`,
    )}</ul>`;
  }
}

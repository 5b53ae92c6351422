import { html, type TemplateResult } from 'lit';
import { getPuzzle } from '../../shared/client/calls/puzzles.ts';
import type { FoundPlayers, PlayerScores, StoredScore } from '../../shared/contract/admin.ts';
import { makeBoard } from '../../shared/engine/board-text.ts';
import { formatTime } from '../../shared/engine/time.ts';
import type { Session } from './session.ts';

/** Finds players, and shows one with their scores. */
export class Players {
  private query = '';
  private found: FoundPlayers | undefined;
  private shown: PlayerScores | undefined;
  private watched: { board: string; moves: string } | undefined;

  constructor(private readonly session: Session) {}

  readonly open = async (id: string): Promise<void> => {
    this.watched = undefined;
    await this.session.run(() => this.load(id));
    document.getElementById('player')?.focus();
  };

  render(): TemplateResult {
    const { session, found } = this;
    return html`<h2>Players</h2>
      <form class="row" @submit=${session.submit(({ q = '' }) => this.search(q))}>
        <label>Name or id<input name="q" type="search" dir="auto"></label><button>Find</button>
      </form>
      ${found?.players.length === 0 ? html`<p>No name begins that way.</p>` : ''}
      <ul>${found?.players.map(
        ({ id, name, banned }) => html`<li class="row">
          <button @click=${() => this.open(id)}><bdi>${name}</bdi></button><code>${id}</code>${banned ? 'banned' : ''}</li>`,
      )}</ul>
      ${found?.next ? html`<button @click=${() => session.run(() => this.search(this.query, found))}>More players</button>` : ''}
      ${this.shown && this.renderPlayer(this.shown)}`;
  }

  private renderPlayer(shown: PlayerScores): TemplateResult {
    const { session, watched } = this;
    const { id, name, banned, createdAt } = shown.player;
    return html`<section class="panel">
      <h3 id="player" tabindex="-1"><bdi>${name}</bdi>${banned ? ' (banned)' : ''}</h3>
      <p class="quiet"><code>${id}</code>, since ${createdAt.slice(0, 10)}</p>
      <form class="row" @submit=${session.submit((fields) => this.change(id, fields, 'Renamed.'))}>
        <label>Name<input name="name" dir="auto" .value=${name}></label><button>Rename</button>
        <button type="button" @click=${() => session.run(() => this.change(id, { banned: !banned }, banned ? 'Unbanned.' : 'Banned.'))}
          >${banned ? 'Unban' : 'Ban'}</button>
      </form>
      <ul>${shown.scores.map((score) => this.renderScore(id, score))}</ul>
      ${shown.next ? html`<button @click=${() => session.run(() => this.load(id, shown))}>More scores</button>` : ''}
      ${watched && html`<slideboard-replay board=${watched.board} moves=${watched.moves}></slideboard-replay>`}
    </section>`;
  }

  private renderScore(player: string, score: StoredScore): TemplateResult {
    const { session } = this;
    const { id, puzzleId, moveCount, timeMs, moves, hidden, repeated } = score;
    const watch = async (): Promise<void> => {
      this.watched = { board: makeBoard(await getPuzzle({ api: location.origin }, puzzleId)), moves };
      requestAnimationFrame(() =>
        document.querySelector('slideboard-replay')?.scrollIntoView({ block: 'nearest' }),
      );
    };
    const toggle = async (): Promise<string> => {
      await session.patch(`/players/${player}/scores/${id}`, { hidden: !hidden });
      score.hidden = !hidden;
      return hidden ? 'Restored.' : 'Hidden.';
    };
    return html`<li class="row">
      <span class="grow">${score.date}, ${score.difficulty}: ${moveCount} moves, ${timeMs === null ? 'untimed' : formatTime(timeMs)}${hidden ? ', hidden' : ''}
        ${repeated ? html`<br><b class="error">Same moves as another player</b>` : ''}</span>
      <span class="row">
        <button @click=${() => session.run(watch)}>Watch</button>
        <button @click=${() => session.run(toggle)}>${hidden ? 'Restore' : 'Hide'}</button>
      </span>
    </li>`;
  }

  private async search(q: string, before?: FoundPlayers): Promise<void> {
    const page = await this.session.get<FoundPlayers>('/players', { q, cursor: before?.next });
    this.query = q;
    this.found = { ...page, players: [...(before?.players ?? []), ...page.players] };
  }

  private async load(id: string, before?: PlayerScores): Promise<void> {
    const page = await this.session.get<PlayerScores>(`/players/${id}/scores`, { cursor: before?.next });
    this.shown = { ...page, scores: [...(before?.scores ?? []), ...page.scores] };
  }

  private async change(id: string, change: object, done: string): Promise<string> {
    const player = await (await this.session.patch(`/players/${id}`, change)).json();
    this.shown &&= { ...this.shown, player };
    Object.assign(this.found?.players.find((one) => one.id === id) ?? {}, player);
    return done;
  }
}

import { html, type TemplateResult } from 'lit';
import { getPuzzle } from '../../shared/client/calls/puzzles.ts';
import type { StoredScore } from '../../shared/contract/admin.ts';
import type { ReaderScores } from '../../shared/contract/editions.ts';
import type { Player } from '../../shared/contract/players.ts';
import { makeBoard } from '../../shared/engine/board-text.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { countOf } from '../../shared/text.ts';
import { download } from '../../widget/core/download.ts';
import { capitalise, onSubmit } from './controls.ts';
import { SEALED } from './leader-lists.ts';
import { List } from './list.ts';
import { REPEATED } from './marks.ts';
import { playerCard } from './player-card.ts';
import { ask } from './question.ts';
import type { Outcome, Session } from './session.ts';

/** One player with their scores: watch, hide, rename, ban, export and erase. */
export class PlayerPanel {
  private id: string | undefined;
  /** The button that opened the panel, which gets the focus back. */
  private opener: Element | null = null;
  private watched: { scoreId: string; board: string } | undefined;
  private readonly list: List<[id: string], ReaderScores>;

  constructor(
    private readonly session: Session,
    private readonly onChange: (player: Player) => void,
    private readonly onErase: (id: string) => void,
  ) {
    this.list = new List(session, {
      args: () => (this.id ? [this.id] : undefined),
      fetch: ([id], before) => session.get(`/players/${id}/scores`, { cursor: before?.next }),
    });
  }

  readonly open = async (id: string): Promise<void> => {
    this.opener = document.activeElement;
    await this.show(id);
    const panel = document.getElementById('player');
    panel?.focus({ preventScroll: true });
    panel?.scrollIntoView({ block: 'nearest' });
  };

  close(): Promise<void> {
    return this.show(undefined);
  }

  render(): unknown {
    if (!this.id) return '';
    const player = this.list.pages?.[0]?.player;
    const close = async (): Promise<void> => {
      await this.close();
      if (this.opener instanceof HTMLElement) this.opener.focus();
    };
    return playerCard(this.id, player, close, [
      player && this.renderTools(player),
      this.list.render((pages) => this.renderScores(pages), 'More scores'),
    ]);
  }

  private async show(id: string | undefined): Promise<void> {
    this.id = id;
    this.watched = undefined;
    this.session.say(undefined);
    await this.session.host.updateComplete;
  }

  private renderTools(player: Player): TemplateResult {
    const { id, name, banned, createdAt } = player;
    return html`<p class="quiet"><code>${id}</code>, since <time>${createdAt.slice(0, 10)}</time></p>
      <form class="row" @submit=${onSubmit((fields) => this.rename(player, fields.name ?? ''))}>
        <label class="grow">Name<input name="name" dir="auto" autocomplete="off" required .value=${name}></label>
        <button>Rename</button>
        <button type="button" class=${banned ? '' : 'danger'} @click=${() => (banned ? this.unban(player) : this.ban(player))}
          >${banned ? 'Unban' : 'Ban'}</button>
      </form>
      <p class="row">
        <button @click=${() => this.session.run(() => this.export(player))}>Export their data</button>
        <button class="danger" @click=${() => this.erase(player)}>Erase</button>
      </p>`;
  }

  private renderScores(pages: ReaderScores[]): TemplateResult {
    const rows = pages.flatMap(({ player, scores }) =>
      scores.map((score) => this.renderScore(player, score)),
    );
    return html`<h3>Scores</h3>
      ${rows.length > 0 ? html`<ul class="rows">${rows}</ul>` : html`<p class="quiet">No score is stored.</p>`}`;
  }

  private renderScore(player: Player, score: StoredScore): TemplateResult {
    const { id, edition, date, difficulty, moveCount, timeMs, moves, hidden, repeated } = score;
    const board = this.watched?.scoreId === id ? this.watched.board : undefined;
    return html`<li>
      <span class="grow">
        <b>${countOf(moveCount, 'move')}</b> ${hidden ? html`<span class="badge">Hidden</span>` : ''}
      </span>
      <span class="row">
        ${moves && html`<button aria-expanded=${!!board} @click=${() => this.session.run(() => this.toggleReplay(score))}>Watch</button>`}
        <button @click=${() => this.setHidden(player, score, !hidden)}>${hidden ? 'Restore' : 'Hide'}</button>
      </span>
      <span class="line quiet">${edition ? `Edition ${edition}, ${difficulty}` : capitalise(difficulty)}, <time>${date}</time>, ${timeMs === null ? 'untimed' : formatTime(timeMs)}</span>
      ${repeated ? html`<span class="line error">${REPEATED}</span>` : ''}
      ${moves ? '' : html`<span class="line quiet">${SEALED}</span>`}
      ${board && html`<slideboard-replay board=${board} moves=${moves}></slideboard-replay>`}
    </li>`;
  }

  private async toggleReplay({ id, puzzleId }: StoredScore): Promise<undefined> {
    const wasOpen = this.watched?.scoreId === id;
    this.watched = wasOpen
      ? undefined
      : { scoreId: id, board: makeBoard(await getPuzzle(this.session, puzzleId)) };
    requestAnimationFrame(() =>
      document.querySelector('#player slideboard-replay')?.scrollIntoView({ block: 'start' }),
    );
  }

  private setHidden(player: Player, score: StoredScore, hidden: boolean): Promise<void> {
    return this.session.change(async () => {
      await this.session.send('PATCH', `/players/${player.id}/scores/${score.id}`, { body: { hidden } });
      return html`${hidden ? 'Hid' : 'Restored'} the score of ${countOf(score.moveCount, 'move')} by <bdi>${player.name}</bdi>.`;
    });
  }

  private rename(player: Player, name: string): void {
    if (name.trim() === player.name) this.session.say('That is already their name.');
    else {
      this.session.change(async () => {
        const renamed = await this.patch(player, { name });
        return html`Renamed <bdi>${player.name}</bdi> to <bdi>${renamed.name}</bdi>.`;
      });
    }
  }

  private async ban(player: Player): Promise<void> {
    const isSure = await ask({
      title: html`Ban <bdi>${player.name}</bdi>?`,
      warning: html`<p>They leave every ranking and can no longer play. Unban reverses that.</p>
        <p><b>Their seats in races and team games are lost for good.</b></p>`,
      action: 'Ban this player',
    });
    if (!isSure) return;
    await this.session.change(async () => {
      await this.patch(player, { banned: true });
      return html`Banned <bdi>${player.name}</bdi>, who is now in no ranking.`;
    });
  }

  private async export({ id, name }: Player): Promise<Outcome> {
    download(
      `slideboard-${id}.json`,
      JSON.stringify(await this.session.get(`/players/${id}/export`), null, 1),
    );
    return html`Saved all that is stored about <bdi>${name}</bdi>.`;
  }

  private async erase({ id, name }: Player): Promise<void> {
    const isSure = await ask({
      title: html`Erase <bdi>${name}</bdi>?`,
      warning: html`<p><b>Their name, scores, streak, passkeys and messages are deleted for good.</b> Leagues that they own go on without an owner.</p>
        <p>An id is public, so it does not show that a request comes from this player.</p>`,
      action: 'Erase this player',
    });
    if (!isSure) return;
    await this.session.change(async () => {
      await this.session.send('DELETE', `/players/${id}`);
      this.id = undefined;
      this.onErase(id);
      return html`Erased <bdi>${name}</bdi>.`;
    });
  }

  private unban(player: Player): Promise<void> {
    return this.session.change(async () => {
      await this.patch(player, { banned: false });
      return html`Unbanned <bdi>${player.name}</bdi>, whose scores count again.`;
    });
  }

  private async patch({ id }: Player, body: object): Promise<Player> {
    const player = await this.session.send<Player>('PATCH', `/players/${id}`, { body });
    this.onChange(player);
    return player;
  }
}

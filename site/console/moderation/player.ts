import { html, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { getPuzzle } from '../../../shared/client/calls/puzzles.ts';
import type { StoredScore } from '../../../shared/contract/admin.ts';
import type { Reader, ReaderScores } from '../../../shared/contract/editions.ts';
import { makeBoard } from '../../../shared/engine/board-text.ts';
import { button } from '../../../widget/core/controls.ts';
import { download } from '../../../widget/core/download.ts';
import { badge, focusOn, onSubmit, rows } from '../controls.ts';
import { Panel } from '../panel.ts';
import { type Outcome, SERVER } from '../session.ts';
import { nameDay } from '../words.ts';
import { apartButton, whyApart, withdrawButton } from './apart.ts';
import { describeSolve, ScoreTools, SEALED } from './scores.ts';

/** The player whom the place names, with their scores and all that this key may do about them. */
export class PlayerCard extends Panel {
  private shownId: string | undefined;
  /** The button that opened the card, which gets the focus back. */
  private opener: Element | null = null;
  private readonly tools = new ScoreTools(this);
  private readonly scores = this.list(
    () => (this.place.player ? [this.place.player] : undefined),
    ([id], before?: ReaderScores) =>
      this.scope.get<ReaderScores>(`/players/${id}/scores`, { cursor: before?.next }),
  );

  protected override willUpdate(): void {
    const { opener, place } = this;
    if (place.player === this.shownId) return;
    this.shownId = place.player;
    this.opener = document.activeElement;
    if (place.player) focusOn('#player');
    else if (opener instanceof HTMLElement && this.contains(document.activeElement))
      setTimeout(() => opener.focus());
  }

  protected override render(): unknown {
    const player = this.scores.error ? undefined : this.scores.value?.[0]?.player;
    if (!this.place.player) return '';
    // Keyed, so that nothing typed for one player is left in the fields of the next.
    return keyed(
      this.place.player,
      html`<section id="player" class="card" tabindex="-1" aria-label="Player">
        <div class="heading"><h2><bdi>${player?.name ?? 'Player'}</bdi> ${badge(!!player?.banned, 'Banned')}
          ${badge(!!player?.setApart, 'Set apart')}</h2>
          ${button('Close', () => this.go({ player: undefined }), { kind: 'link' })}</div>
        ${player && this.renderActions(player)}
        ${player?.erased ? '' : this.renderList(this.scores, (pages) => player && this.renderScores(player, pages))}
      </section>`,
    );
  }

  private renderActions(player: Reader): TemplateResult {
    const { id, name, ref, banned, vouched, erased, createdAt } = player;
    const { isOperator } = this.session;
    const ban = banned
      ? button('Unban', () => this.unban(player))
      : button(isOperator ? 'Ban' : 'Ban from this edition', () => this.ban(player), { kind: 'danger' });
    const facts = html`<p class="quiet"><code>${id}</code>${erased ? '' : `, since ${nameDay(createdAt)}`}
      ${ref && html`<span class="line">The site’s reference: <code><bdi>${ref}</bdi></code></span>`}
      <span class="line">${whyApart(player)} ${withdrawButton(this, player)}</span></p>`;
    if (erased || !(vouched || isOperator)) {
      const why = erased
        ? 'Their data is erased. Only the ban is kept, so that they cannot begin again.'
        : 'You can rename, set apart, export and erase only the readers whom your site vouches for.';
      return html`${facts}<p>${ban}</p><p class="quiet">${why}</p>`;
    }
    return html`${facts}
      <form class="row" @submit=${onSubmit((fields) => this.rename(player, fields.name?.trim() ?? ''))}>
        <label class="grow">Name<input name="name" dir="auto" autocomplete="off" required .value=${name}></label>
        <button>Rename</button>
      </form>
      ${this.renderNameLock(player)}
      <p class="row">${button('Export their data', () => this.session.run(() => this.export(player)))}
        ${apartButton(this, player)}${ban}${button('Erase', () => this.erase(player), { kind: 'danger' })}</p>`;
  }

  private renderNameLock(player: Reader): unknown {
    const { nameLockedBy } = player;
    if (!nameLockedBy) return '';
    const unlock = (): Promise<void> =>
      this.session.change(async () => {
        await this.patch(player, { nameLocked: false });
        return html`<bdi>${player.name}</bdi> gets the site’s name for them when they next play.`;
      });
    const mayUnlock = this.session.isOperator || nameLockedBy === 'editor';
    return html`<p class="quiet">The ${nameLockedBy} gave them this name, and the site’s is ignored.
      ${mayUnlock ? button('Let the site name them', unlock, { kind: 'link' }) : ''}</p>`;
  }

  private renderScores(player: Reader, pages: ReaderScores[]): TemplateResult {
    const renderScore = (score: StoredScore): TemplateResult => {
      const { edition, date, difficulty, hidden, moves, puzzleId } = score;
      const where = edition && !this.scope.edition ? `, edition ${edition}` : '';
      return html`<span><b>${describeSolve(score)}</b> ${badge(hidden, 'Hidden')}
          <span class="line quiet">${nameDay(date)}, ${difficulty}${where}${moves ? '' : `. ${SEALED}`}</span></span>
        ${this.tools.render(player, score, hidden, async () => makeBoard(await getPuzzle(SERVER, puzzleId)))}`;
    };
    const scores = pages.flatMap((page) => page.scores);
    return html`<h3>Scores</h3>${rows(scores, ({ id }) => id, renderScore, 'No score is stored.')}`;
  }

  private async patch({ id }: Reader, body: object): Promise<Reader> {
    const player = await this.scope.send<Reader>('PATCH', `/players/${id}`, { body });
    this.scope.changedPlayers.set(id, player);
    return player;
  }

  private forget({ id }: Reader): void {
    this.scope.changedPlayers.set(id, null);
    if (this.place.player === id) this.go({ player: undefined });
  }

  private rename(player: Reader, name: string): unknown {
    if (name === player.name) return this.session.say('That is already their name.');
    const question = {
      title: html`Rename <bdi>${player.name}</bdi> to <bdi>${name}</bdi>?`,
      warning: player.vouched
        ? 'The name that the site sends for them is then ignored, until you let the site name them again.'
        : 'The name changes wherever they play. They can change it again themselves.',
      action: 'Rename this player',
    };
    return this.change(question, async () => {
      const renamed = await this.patch(player, { name });
      return html`Renamed <bdi>${player.name}</bdi> to <bdi>${renamed.name}</bdi>.
        ${button('Undo', () => this.undoRename(player), { kind: 'link' })}`;
    });
  }

  private undoRename(before: Reader): Promise<void> {
    const { name, vouched, nameLockedBy } = before;
    return this.session.change(async () => {
      await this.patch(before, { name, ...(vouched && { nameLocked: !!nameLockedBy }) });
      return html`Their name is <bdi>${name}</bdi> again.`;
    });
  }

  private ban(player: Reader): Promise<void> {
    const effect = this.session.isOperator
      ? html`They leave every ranking, in every edition, and can no longer play. Unban reverses that.
          <b>Their seats in races and team games are lost for good.</b>`
      : 'They leave this edition’s rankings, and it takes no more of their scores. Unban reverses that.';
    const question = {
      title: html`Ban <bdi>${player.name}</bdi>?`,
      warning: html`${effect} ${player.vouched ? 'If a contest closes during the ban, they stay out of its draw.' : ''}`,
      action: 'Ban this player',
    };
    return this.change(question, async () => {
      await this.patch(player, { banned: true });
      return html`Banned <bdi>${player.name}</bdi>.`;
    });
  }

  private unban(player: Reader): Promise<void> {
    return this.session.change(async () => {
      await this.patch(player, { banned: false });
      if (!player.erased) return html`Unbanned <bdi>${player.name}</bdi>.`;
      this.forget(player);
      return 'Unbanned the erased player, who can now begin again.';
    });
  }

  private async export({ id, name }: Reader): Promise<Outcome> {
    const data = await this.scope.get(`/players/${id}/export`);
    download(`${this.scope.edition || 'slideboard'}-${id}.json`, JSON.stringify(data, null, 1));
    return html`The file about <bdi>${name}</bdi> is ready.`;
  }

  private erase(player: Reader): Promise<void> {
    const question = {
      title: html`Erase <bdi>${player.name}</bdi>?`,
      warning: player.vouched
        ? html`<b>Their name, scores and streak are deleted for good.</b> A ban stays. Without one, they can begin again as a new player.`
        : html`<b>Their name, scores, streak, passkeys and messages are deleted for good.</b> Leagues that they own go on
            without an owner. An id is public, so it does not show that a request comes from this player.`,
      action: 'Erase this player',
    };
    return this.change(question, async () => {
      await this.scope.send('DELETE', `/players/${player.id}`).finally(() => this.session.recounts++);
      this.forget(player);
      return html`Erased <bdi>${player.name}</bdi>.`;
    });
  }
}

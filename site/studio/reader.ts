import { html, type TemplateResult } from 'lit';
import type { StoredScore } from '../../shared/contract/admin.ts';
import type { Reader, ReaderScores } from '../../shared/contract/editions.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { countOf } from '../../shared/text.ts';
import { download } from '../../widget/core/download.ts';
import { onSubmit } from '../admin/controls.ts';
import { List } from '../admin/list.ts';
import { REPEATED } from '../admin/marks.ts';
import { playerCard } from '../admin/player-card.ts';
import { ask } from '../admin/question.ts';
import type { Outcome } from '../admin/session.ts';
import { nameDay } from './dates.ts';
import type { EditorSession } from './session.ts';

/** One player with their scores in this edition, and what an editor may do about them. */
export class ReaderPanel {
  private id: string | undefined;
  /** The button that opened the panel, which gets the focus back. */
  private opener: Element | null = null;
  private readonly list: List<[id: string], ReaderScores>;

  constructor(private readonly session: EditorSession) {
    this.list = new List(session, {
      args: () => (this.id ? [this.id] : undefined),
      fetch: ([id], before) => session.get(`/players/${id}/scores`, { cursor: before?.next }),
    });
  }

  readonly open = async (id: string): Promise<void> => {
    this.opener = document.activeElement;
    await this.show(id);
    document.getElementById('player')?.focus();
  };

  async show(id: string | undefined): Promise<void> {
    this.id = id;
    this.session.say(undefined);
    await this.session.host.updateComplete;
  }

  render(): unknown {
    if (!this.id) return '';
    const player = this.list.pages?.[0]?.player;
    const close = async (): Promise<void> => {
      await this.show(undefined);
      if (this.opener instanceof HTMLElement) this.opener.focus();
    };
    return playerCard(this.id, player, close, [
      player && this.renderTools(player),
      this.list.render((pages) => this.renderScores(pages), 'More scores'),
    ]);
  }

  private renderTools(player: Reader): TemplateResult {
    const { id, name, banned, vouched, ref } = player;
    return html`<p class="quiet"><code>${id}</code></p>
      ${ref && html`<p class="quiet">Your site’s reference: <code><bdi>${ref}</bdi></code></p>`}
      <p><button class=${banned ? '' : 'danger'} @click=${() => this.setBanned(player, !banned)}>${banned ? 'Lift the ban' : 'Ban from this edition'}</button></p>
      ${
        vouched
          ? html`<form class="row" @submit=${onSubmit((fields) => this.rename(player, fields.name ?? ''))}>
              <label class="grow">Name<input name="name" dir="auto" autocomplete="off" required .value=${name}></label>
              <button>Rename</button>
            </form>
            <p class="row"><button @click=${() => this.session.run(() => this.export(player))}>Export their data</button>
              <button class="danger" @click=${() => this.erase(player)}>Erase</button></p>`
          : html`<p class="quiet">You can rename, export and erase only the readers whom your site vouches for.</p>`
      }`;
  }

  private renderScores(pages: ReaderScores[]): TemplateResult {
    const rows = pages.flatMap(({ player, scores }) =>
      scores.map((score) => this.renderScore(player, score)),
    );
    return html`<h3>Scores</h3>
      ${rows.length > 0 ? html`<ul class="rows">${rows}</ul>` : html`<p class="quiet">No score is stored.</p>`}`;
  }

  private renderScore(
    player: Reader,
    { id, date, moveCount, timeMs, hidden, repeated }: StoredScore,
  ): TemplateResult {
    const moves = countOf(moveCount, 'move');
    const toggle = async (): Promise<Outcome> => {
      await this.session.send('PATCH', `/players/${player.id}/scores/${id}`, { body: { hidden: !hidden } });
      return html`${hidden ? 'Restored' : 'Hid'} the score of ${moves} by <bdi>${player.name}</bdi>.`;
    };
    return html`<li>
      <span class="grow"><b>${moves}</b> ${hidden ? html`<span class="badge">Hidden</span>` : ''}</span>
      <button @click=${() => this.session.change(toggle)}>${hidden ? 'Restore' : 'Hide'}</button>
      <span class="line quiet">${nameDay(date)}, ${timeMs === null ? 'untimed' : formatTime(timeMs)}</span>
      ${repeated ? html`<span class="line error">${REPEATED}</span>` : ''}
    </li>`;
  }

  private rename(player: Reader, name: string): Promise<void> {
    return this.session.change(async () => {
      if (name.trim() === player.name) return 'That is already their name.';
      const renamed = await this.session.send<Reader>('PATCH', `/players/${player.id}`, { body: { name } });
      return html`Renamed <bdi>${player.name}</bdi> to <bdi>${renamed.name}</bdi>.`;
    });
  }

  private async setBanned({ id, name }: Reader, banned: boolean): Promise<void> {
    const question = {
      title: html`Ban <bdi>${name}</bdi>?`,
      warning: html`<p>They leave this edition’s rankings, and it takes no more of their scores. You can lift the ban later.</p>`,
      action: 'Ban this player',
    };
    if (banned && !(await ask(question))) return;
    await this.session.change(async () => {
      await this.session.send('PATCH', `/players/${id}`, { body: { banned } });
      return html`${banned ? 'Banned' : 'Lifted the ban on'} <bdi>${name}</bdi>.`;
    });
  }

  private async export({ id, name }: Reader): Promise<Outcome> {
    download(
      `${this.session.edition}-${id}.json`,
      JSON.stringify(await this.session.get(`/players/${id}/export`), null, 1),
    );
    return html`The file about <bdi>${name}</bdi> is ready.`;
  }

  private async erase({ id, name }: Reader): Promise<void> {
    const isSure = await ask({
      title: html`Erase <bdi>${name}</bdi>?`,
      warning: html`<p><b>Their name, scores and streak are deleted for good.</b> A ban stays. Without one, they can begin again as a new player.</p>`,
      action: 'Erase this player',
    });
    if (!isSure) return;
    await this.session.change(async () => {
      await this.session.send('DELETE', `/players/${id}`);
      if (this.id === id) this.id = undefined;
      return html`Erased <bdi>${name}</bdi>.`;
    });
  }
}

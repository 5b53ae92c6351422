import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { getMe } from '../../shared/client/calls/players.ts';
import { getRoom } from '../../shared/client/calls/races.ts';
import type { Difficulty } from '../../shared/engine/difficulty.ts';
import { signedOutBanner } from '../account/sign-in.ts';
import board from '../board/board.css';
import { define } from '../core/define.ts';
import { fromAddress } from '../core/links.ts';
import screen from '../core/screen.css';
import { View } from '../core/view.ts';
import forms from '../forms/forms.css';
import './entrance.ts';
import { forgetRoom, lastRoom, type Navigation, type Role } from './navigation.ts';
import styles from './race.css';
import './room.ts';
import tables from '../ranking/ranking.css';

/** The inside of `<slideboard-race>`: which room the player is in, if any, and the ways in and out. */
class RaceView extends View implements Navigation {
  static override styles = [forms, board, tables, screen, styles];

  @property({ attribute: false }) room?: string;
  @property({ attribute: false }) watch = false;
  @property({ attribute: false }) size?: string;
  @property({ attribute: false }) difficulty?: Difficulty;
  /** The room that the player is in. Each entry is a new object, and gets a new connection. */
  @state() private entered?: { code: string; role: Role };
  /** The room that the page asks for, until the player turns to another. */
  @state() private invitation?: string;
  /** What the player did to get to the entrance. */
  @state() private news?: string;

  /** What the attributes and the address said when they were last followed. */
  private followed: { code: string | undefined; watch: boolean } | undefined;

  async enterRoom(typed: string, role: Role): Promise<void> {
    const { store, followed } = this;
    const { code } = await getRoom(store, typed);
    if (role === 'racer') await store.ensurePlayer();
    // A dead token is found out here, where the player can be told, and not by the socket.
    if (role !== 'spectator' && store.player) await store.call(getMe);
    if (followed !== this.followed) return;
    this.entered = { code, role };
    this.widget.focusOn('h2');
    this.emit('slideboard-room', { room: code });
  }

  leaveRoom(news?: string): void {
    this.news = news;
    if (news) this.widget.announce(news);
    if (this.entered) forgetRoom(this.store.storage, this.entered.code);
    this.entered = this.invitation = undefined;
    this.widget.focusOn('h2');
    this.emit('slideboard-room', { room: null });
  }

  /** Goes where the attributes and the address say, when they change. A reload leads straight back in. */
  protected override willUpdate(): void {
    const { watch, followed, store } = this;
    const code = (this.room || fromAddress(this.widget, 'room'))?.toUpperCase();
    const isSameMode = followed?.watch === watch;
    if (isSameMode && followed.code === code) return;
    this.followed = { code, watch };
    // A page may only be echoing the room that the tag has told it of.
    if (isSameMode && code === (this.entered?.code ?? this.invitation)) return;
    this.invitation = code;
    this.news = undefined;
    this.entered = undefined;
    const last = lastRoom(store.storage);
    if (code && watch) this.entered = { code, role: 'spectator' };
    else if (last && (code ? code === last.code : last.racing) && (store.player || last.watching))
      this.entered = { code: last.code, role: last.watching ? 'watcher' : 'racer' };
  }

  protected override render(): TemplateResult {
    const { entered } = this;
    const screen = entered
      ? html`<slideboard-race-room .code=${entered.code} .joinAs=${entered.role} .navigation=${this}></slideboard-race-room>`
      : html`<slideboard-race-entrance .invitation=${this.invitation} .size=${this.size} .difficulty=${this.difficulty}
          .news=${this.news} .navigation=${this}></slideboard-race-entrance>`;
    return html`${signedOutBanner}${keyed(entered, screen)}`;
  }
}

define('slideboard-race-view', RaceView);

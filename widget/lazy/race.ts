import type { TemplateResult } from 'lit';
import { getMe } from '../../shared/client/calls/players.ts';
import { getRoom } from '../../shared/client/calls/races.ts';
import { AccountView } from '../account/account.ts';
import board from '../board/board.css';
import type { SlideboardElement } from '../core/element.ts';
import { Entrance, type Ways } from '../race/entrance.ts';
import { invitedTo } from '../race/invitation.ts';
import { lastRoom, rememberRoom } from '../race/last-room.ts';
import styles from '../race/race.css';
import { RoomView } from '../race/room.ts';
import { type Role, Visit } from '../race/visit.ts';
import tables from '../ranking/ranking.css';

/** `<slideboard-race>`: which room this element is in, if any, and the ways in and out. */
export default class Race implements Ways {
  private view: RoomView | undefined;
  private entrance: Entrance;
  /** The room that the page asks for, until the player turns to another. */
  private invitation: string | undefined;
  private page: { api: string; watch: boolean; code: string | undefined } | undefined;
  private remembered = '';
  private readonly account: AccountView;

  constructor(private readonly host: SlideboardElement) {
    this.account = new AccountView(host);
    this.entrance = new Entrance(host, this.account, this);
    for (const sheet of [board, tables, styles]) host.adopt(sheet);
    host.renderRoot.addEventListener('keydown', (event) => this.view?.onKey(event as KeyboardEvent));
  }

  render(): TemplateResult {
    this.followPage();
    const { view, entrance, invitation } = this;
    if (!view) return invitation ? entrance.renderInvitation(invitation) : entrance.render();
    const { visit } = view;
    visit.stayConnected();
    this.remember(visit);
    return visit.ending ? entrance.renderRefusal(visit.code, visit.ending, visit.role) : view.render();
  }

  readonly enter = async (typed: string, wanted: Role): Promise<void> => {
    const { host, page } = this;
    const { server } = host;
    const { code } = await getRoom(server, typed);
    // Makes a player of a newcomer, and replaces a token that has stopped working. A watcher needs none.
    if (wanted === 'racer' || (wanted === 'watcher' && server.player))
      await server.asPlayer(() => getMe(server));
    if (page !== this.page) return;
    this.open(code, wanted);
    host.focusOn('h2');
    host.emit('room', { room: code });
  };

  readonly leave = (): void => {
    const { host } = this;
    const visit = this.view?.visit;
    // Or the others would wait for a racer who is not coming back.
    if (!visit?.ending) visit?.act((game, now) => game.giveUp(now));
    queueMicrotask(() => visit?.leave());
    if (visit && visit.code === lastRoom(host.server.store)?.code) rememberRoom(host.server.store);
    this.view = this.invitation = undefined;
    // A new one reads the player's races afresh.
    this.entrance = new Entrance(host, this.account, this);
    host.refresh();
    host.focusOn('h2');
    host.emit('room', { room: null });
  };

  private open(code: string, role: Role): void {
    const { host } = this;
    this.view?.visit.leave();
    this.view = new RoomView(host, new Visit(host, code, role), this.account, this);
    this.remembered = '';
    host.refresh();
  }

  /** Goes where the attributes and the address say, when they change. A reload leads straight back in. */
  private followPage(): void {
    const { host } = this;
    const { api, store, player } = host.server;
    const [code, watch] = [invitedTo(host), host.flag('watch')];
    const { page } = this;
    const sameMode = page?.api === api && page.watch === watch;
    if (sameMode && page.code === code) return;
    this.page = { api, watch, code };
    // A page may only be echoing the room that the element has told it of.
    if (sameMode && code === (this.view?.visit.code ?? this.invitation)) return;
    this.view?.visit.leave();
    this.view = undefined;
    this.invitation = code;
    const last = lastRoom(store);
    if (code && watch) this.open(code, 'spectator');
    else if (last && (code ? code === last.code : last.racing) && (player || last.watching)) {
      this.open(last.code, last.watching ? 'watcher' : 'racer');
    }
  }

  private remember({ code, role, room, mine, ending }: Visit): void {
    const { store } = this.host.server;
    const racing = mine?.status === 'racing';
    const state = [ending?.code, room?.round?.number, room?.state, racing].join();
    if (role === 'spectator' || state === this.remembered) return;
    this.remembered = state;
    if (room && !ending) rememberRoom(store, { code, watching: role === 'watcher', racing });
    // A window that was replaced leaves the record to the one that replaced it.
    if (ending && ending.code !== 'replaced' && code === lastRoom(store)?.code) rememberRoom(store);
  }
}

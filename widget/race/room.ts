import { html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { RoomMessage } from '../../shared/contract/race-messages.ts';
import { rankRacers } from '../../shared/race/standings.ts';
import { isolate } from '../../shared/text.ts';
import { nameField } from '../account/name.ts';
import { button, iconButton } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { makeLink } from '../core/links.ts';
import { screen } from '../core/screen.ts';
import { View } from '../core/view.ts';
import { Actions } from '../forms/actions.ts';
import { Announcer } from './cards.ts';
import { RoomConnection } from './connection.ts';
import type { TurnedAway } from './entrance.ts';
import { forgetRoom, type Navigation, type Role, rememberRoom } from './navigation.ts';
import { RaceBoard } from './race-board.ts';
import { OpenReplay } from './replay.ts';
import { settingsFields } from './settings.ts';
import { leaders, peopleTable, Shortlist, type Standing, standingsTable } from './standings.ts';
import { describeRefusal, describeSettings, strings } from './words.ts';

const DOOR_ICON = 'M10 5H5v14h5M14 8l4 4-4 4M18 12H9';

/** Everything that is shown inside one room. Give another room or role to a new element. */
class RaceRoom extends View {
  @property({ attribute: false }) code = '';
  @property({ attribute: false }) joinAs: Role = 'racer';
  @property({ attribute: false }) navigation!: Navigation;

  private readonly connection: RoomConnection = new RoomConnection(this);
  private readonly board = new RaceBoard(this, this.connection);
  private readonly actions = new Actions(this);
  private readonly replay = new OpenReplay(this);
  private readonly shownRacers = new Shortlist(this);
  private readonly shownPeople = new Shortlist(this);
  /** How the room stood when storage was last told of it. */
  private remembered = '';

  constructor() {
    super();
    new Announcer(this, this.connection);
  }

  protected override willUpdate(): void {
    const { actions, connection } = this;
    if (connection.room?.state !== 'finished') this.replay.close();
    // A question ends with the round that it was about.
    if (!(actions.asked === 'leaving' ? connection.isRacing : connection.canMove)) actions.asked = undefined;
  }

  protected override render(): TemplateResult {
    const { connection, code } = this;
    const { room, refusal, isTroubled } = connection;
    const t = this.words(strings);
    if (refusal) {
      const turnedAway: TurnedAway = { ...refusal, room: code, role: this.joinAs };
      return html`<slideboard-race-entrance .turnedAway=${turnedAway} .navigation=${this.navigation}></slideboard-race-entrance>`;
    }
    const leave = (): void => (connection.isRacing ? this.actions.ask('leaving') : this.leave());
    // While the question is open, its Cancel has the class by which the focus finds it.
    const corner = iconButton(DOOR_ICON, t('leaveRoom'), leave, {
      kind: this.actions.asked === 'leaving' ? '' : 'leaving',
    });
    if (!room) {
      const main = html`<p class="status quiet" role="status">${t(isTroubled ? 'offline' : 'connecting')}</p>`;
      return screen({ title: t('race'), subtitle: t('roomCalled', { code }), corner, main });
    }
    const { round } = room;
    const standings = rankRacers(round?.racers ?? []);
    const trouble = isTroubled ? t(connection.canMove ? 'reconnectingKept' : 'reconnecting') : '';
    return screen({
      title: round ? t('round', { number: round.number }) : t('race'),
      // The notice takes the place of a line, so that the board does not move under a racer's finger.
      subtitle: html`<b class="error" role="status">${trouble}</b>${trouble ? '' : describeSettings(t, room.settings)}`,
      corner,
      // Before the first round, the board is only for warming up, and the way to start comes first.
      main: html`${round ? '' : [this.renderInvitation(room), this.renderControls(room)]}
        ${this.replay.render() ?? this.board.render(room, standings)}
        ${round ? this.renderControls(room) : ''}${this.renderFootnote(room)}`,
      side: this.renderSide(room, standings),
    });
  }

  /** Notes the room in storage, so that a reload leads back in. */
  protected override updated(): void {
    const { code, joinAs } = this;
    const { room, mine, refusal } = this.connection;
    const racing = mine?.status === 'racing';
    const state = [refusal?.code, room?.round?.number, room?.state, racing].join();
    if (joinAs === 'spectator' || state === this.remembered) return;
    this.remembered = state;
    if (room && !refusal) rememberRoom(this.store.storage, { code, watching: joinAs === 'watcher', racing });
    // A window that was replaced leaves the note to the one that replaced it.
    if (refusal && refusal.code !== 'replaced') forgetRoom(this.store.storage, code);
  }

  private leave(): void {
    // Without this, the others would wait for a racer who is not coming back.
    this.connection.giveUp();
    this.navigation.leaveRoom(this.words(strings)('leftRoom', { code: this.code }));
  }

  /** The room's code to read out, and its link to send. */
  private renderInvitation({ code }: RoomMessage): TemplateResult {
    const t = this.words(strings);
    const link = makeLink(this.widget, '/race', { room: code });
    return html`<div class="box invitation" part="invitation">
      <div class="row spread">
        <dl><dt>${t('roomCode')}</dt><dd>${code}</dd></dl>
        ${this.actions.renderCopy('link', link, t('copyLink'))}
      </div>
      <p class="quiet address">${link}</p>
      ${this.actions.renderOutcome('link')}
    </div>`;
  }

  private renderControls(room: RoomMessage): TemplateResult {
    const { actions, connection } = this;
    const code = connection.requestError;
    const t = this.words(strings);
    // The other conflict, that a round has started, is over by the time that it could be shown.
    const requestError = code && (code === 'conflict' ? t('nobodyToRace') : describeRefusal(t, code));
    return (
      actions.renderQuestion('leaving', t('leaveRaceWarning'), t('leaveRaceConfirm'), () => this.leave()) ??
      actions.renderQuestion('giving-up', t('giveUpRaceWarning'), t('giveUpRaceConfirm'), () =>
        connection.giveUp(),
      ) ??
      html`<div class="actions" part="actions">${this.renderActions(room)}</div>
        ${requestError && html`<p class="error middle" role="alert">${requestError}</p>`}`
    );
  }

  private renderActions({ state, code, hostId, round }: RoomMessage): unknown {
    const { connection, actions, joinAs } = this;
    const t = this.words(strings);
    if (connection.canMove) return this.board.renderButtons(actions.renderAsk('giving-up', t('giveUp')));
    const join = (): Promise<void> => actions.run('join', () => this.navigation.enterRoom(code, 'racer'));
    const offer = joinAs === 'watcher' ? [button(t('joinRace'), join), actions.renderOutcome('join')] : '';
    if (state === 'ready' || state === 'playing') {
      if (round?.waitEndsAt && !connection.isRacing) return html`<p>${t('othersAway')}</p>`;
      if (joinAs !== 'racer') return offer;
      if (!connection.mine) return html`<p>${t('nextRound')}</p>`;
      return state === 'playing' && connection.mine.status !== 'racing'
        ? html`<p>${t('othersRacing')}</p>`
        : '';
    }
    if (connection.isHost) {
      const start = (): void => connection.request({ type: 'start' });
      const label = t(state === 'free' ? 'startRace' : 'rematch');
      return [button(label, start, { kind: 'primary', disabled: connection.isTroubled }), offer];
    }
    const name = isolate(connection.nameOf(hostId));
    return [html`<p class="waiting">${t(hostId ? 'waitingFor' : 'waitingForHost', { name })}</p>`, offer];
  }

  private renderFootnote({ state, round }: RoomMessage): unknown {
    const t = this.words(strings);
    if (!round) return html`<p class="quiet middle">${t('warmUp')}</p>`;
    if (state !== 'playing' || this.actions.asked) return '';
    const clock = html`<slideboard-clock .until=${this.connection.localTime(round.waitEndsAt ?? round.endsAt)}></slideboard-clock>`;
    return html`<p class="quiet middle">${t('timeLeft')} <b>${clock}</b></p>`;
  }

  private renderSide(room: RoomMessage, standings: Standing[]): TemplateResult {
    const { connection } = this;
    const { mine, canMove, isHost, playerId } = connection;
    const t = this.words(strings);
    const { state, round } = room;
    const raceId = round?.raceId;
    const isBetweenRounds = state === 'free' || state === 'finished';
    const replay = raceId ? (id: string) => this.replay.open({ raceId, playerId: id }) : undefined;
    const fields = settingsFields(t, room.settings, (settings) =>
      connection.request({ type: 'configure', settings }),
    );
    return html`${mine && !canMove ? leaders(t, connection, standings) : ''}
      ${round ? standingsTable(t, connection, standings, this.shownRacers, replay) : ''}
      ${peopleTable(t, room, playerId, this.shownPeople)}
      ${isBetweenRounds && isHost ? html`<section aria-label=${t('raceSettings')}><h3>${t('raceSettings')}</h3>${fields}</section>` : ''}
      ${isBetweenRounds && playerId && this.store.player ? html`<section>${nameField}</section>` : ''}
      ${round && (isBetweenRounds || !mine) ? this.renderInvitation(room) : ''}`;
  }
}

define('slideboard-race-room', RaceRoom);

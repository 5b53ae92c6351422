import { html, type TemplateResult } from 'lit';
import type { RoomMessage } from '../../shared/contract/race-messages.ts';
import { rankRacers } from '../../shared/race/standings.ts';
import { isolate } from '../../shared/text.ts';
import type { AccountView } from '../account/account.ts';
import { button, iconButton } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Actions } from '../core/forms.ts';
import { renderScreen } from '../core/screen.ts';
import { Commentary } from './commentary.ts';
import type { Ways } from './entrance.ts';
import { renderInvitation } from './invitation.ts';
import { renderLeaders } from './leaders.ts';
import { People } from './people.ts';
import { RaceReplay } from './replay.ts';
import { renderSettings } from './settings.ts';
import { type Standing, Standings } from './standings.ts';
import { Track } from './track.ts';
import type { Visit } from './visit.ts';
import { describeSettings, wordsOf } from './words.ts';

const DOOR = 'M10 5H5v14h5M14 8l4 4-4 4M18 12H9';

/** Everything that is shown inside a room. */
export class RoomView {
  private readonly actions: Actions;
  private readonly commentary: Commentary;
  private readonly people: People;
  private readonly replay: RaceReplay;
  private readonly standings: Standings;
  private readonly track: Track;

  constructor(
    private readonly host: SlideboardElement,
    readonly visit: Visit,
    private readonly account: AccountView,
    private readonly ways: Ways,
  ) {
    this.actions = new Actions(host);
    this.commentary = new Commentary(host, visit);
    this.people = new People(host);
    this.replay = new RaceReplay(host);
    this.standings = new Standings(host, visit);
    this.track = new Track(host, visit);
  }

  onKey(event: KeyboardEvent): void {
    if (!this.replay.isOpen) this.track.board.onKey(event);
  }

  render(): TemplateResult {
    const { host, visit } = this;
    const t = wordsOf(host);
    const { room } = visit;
    const corner = iconButton(DOOR, t('leaveRoom'), this.ways.leave);
    if (!room) {
      const main = html`<p class="status quiet" role="status">${t(visit.troubled ? 'offline' : 'connecting')}</p>`;
      return renderScreen(host, {
        title: t('race'),
        subtitle: t('roomCalled', { code: visit.code }),
        corner,
        main,
      });
    }
    const { state, round, code } = room;
    const standings = rankRacers(round?.racers ?? []);
    if (state !== 'finished') this.replay.close();
    this.commentary.follow(room, standings);
    const trouble = visit.troubled ? t(visit.canMove ? 'reconnectingKept' : 'reconnecting') : '';
    return renderScreen(host, {
      title: round ? t('round', { number: round.number }) : t('race'),
      // The notice takes the place of a line, so that the board does not move under a racer's finger.
      subtitle: html`<b class="error" role="status">${trouble}</b>${trouble ? '' : describeSettings(host, room.settings)}`,
      corner,
      main: html`${round ? '' : renderInvitation(host, this.actions, code)}
        ${this.replay.render() ?? this.track.render(room, standings)}
        <div class="actions" part="actions">${this.renderActions(room)}</div>
        ${visit.complaint && html`<p class="error middle" role="alert">${visit.complaint}</p>`}
        ${this.renderFootnote(room)}`,
      side: this.renderSide(room, standings),
    });
  }

  private renderActions({ state, code, hostId }: RoomMessage): unknown {
    const { host, visit, actions } = this;
    const t = wordsOf(host);
    if (visit.canMove) return this.track.renderButtons();
    const join = (): Promise<void> => actions.run('join', () => this.ways.enter(code, 'racer'));
    const offer =
      visit.role === 'watcher' ? [button(t('joinRace'), join), actions.renderOutcome('join')] : '';
    if (state === 'ready' || state === 'playing') {
      if (visit.role !== 'racer') return offer;
      if (!visit.mine) return html`<p>${t('nextRound')}</p>`;
      return state === 'playing' && visit.mine.status !== 'racing' ? html`<p>${t('othersRacing')}</p>` : '';
    }
    if (visit.isHost) {
      const start = (): void => visit.request({ type: 'start' });
      const label = t(state === 'free' ? 'startRace' : 'rematch');
      return [button(label, start, { kind: 'primary', disabled: visit.troubled }), offer];
    }
    const name = isolate(visit.nameOf(hostId));
    return [html`<p class="waiting">${t(hostId ? 'waitingFor' : 'waitingForHost', { name })}</p>`, offer];
  }

  private renderFootnote({ state, round }: RoomMessage): unknown {
    const t = wordsOf(this.host);
    if (!round) return html`<p class="quiet middle">${t('warmUp')}</p>`;
    if (state !== 'playing') return '';
    const clock = html`<slideboard-clock .until=${this.visit.localTime(round.endsAt)}></slideboard-clock>`;
    return html`<p class="quiet middle">${t('timeLeft')} <b>${clock}</b></p>`;
  }

  private renderSide(room: RoomMessage, standings: Standing[]): TemplateResult {
    const { host, visit } = this;
    const t = wordsOf(host);
    const { state, round, settings, code } = room;
    const raceId = round?.raceId;
    const resting = state === 'free' || state === 'finished';
    const player = visit.playerId ? host.server.player : undefined;
    const configure = renderSettings(host, settings, (changes) => {
      // Shown at once, or the controls would spring back until the room answers.
      if (visit.welcomed) Object.assign(settings, changes);
      visit.request({ type: 'configure', settings: changes });
    });
    return html`${visit.mine && !visit.canMove ? renderLeaders(host, visit, standings) : ''}
      ${round ? this.standings.render(standings, raceId ? (id) => this.replay.open(raceId, id) : undefined) : ''}
      ${this.people.render(room, visit.playerId)}
      ${resting && visit.isHost ? html`<section aria-label=${t('raceSettings')}><h3>${t('raceSettings')}</h3>${configure}</section>` : ''}
      ${resting && player ? html`<section>${this.account.renderName(player)}</section>` : ''}
      ${round && (resting || !visit.mine) ? renderInvitation(host, this.actions, code) : ''}`;
  }
}

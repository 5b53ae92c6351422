import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { createRoom, getRoom } from '../../shared/client/calls/races.ts';
import type { ApiError } from '../../shared/client/error.ts';
import type { RoomRequest, RoomSettings } from '../../shared/contract/races.ts';
import { checkSize } from '../../shared/engine/board.ts';
import { parseSize } from '../../shared/engine/board-text.ts';
import type { Difficulty } from '../../shared/engine/difficulty.ts';
import { SignInOffer } from '../account/sign-in.ts';
import { coveredBoard } from '../board/board.ts';
import { button } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { Load } from '../core/load.ts';
import { screen } from '../core/screen.ts';
import { statusBox } from '../core/status.ts';
import { View } from '../core/view.ts';
import { Actions } from '../forms/actions.ts';
import './history.ts';
import { lastRoom, type Navigation, type Refusal, type Role } from './navigation.ts';
import { OpenReplay, type RacerInRace } from './replay.ts';
import { settingsFields } from './settings.ts';
import { describeRefusal, describeSettings, strings } from './words.ts';

const DEFAULTS: RoomSettings = { width: 4, height: 4, difficulty: 'normal', timeLimitSeconds: 300 };

/** A refusal, and the try at a room that met it. */
export interface TurnedAway extends Refusal {
  room: string;
  role: Role;
}

/** The code of an error that a retry would not mend. A room code that is malformed is one that no room has. */
function findRefusal({ code }: Partial<ApiError>): string | undefined {
  if (code === 'invalid_request') return 'not_found';
  return code === 'not_found' || code === 'switched_off' ? code : undefined;
}

/** The screens outside a room: creating one, typing a code, answering an invitation, and being turned away. */
class RaceEntrance extends View {
  @property({ attribute: false }) navigation!: Navigation;
  /** The code of a room to offer. */
  @property({ attribute: false }) invitation?: string;
  @property({ attribute: false }) turnedAway?: TurnedAway;
  @property({ attribute: false }) news?: string;
  /** The site's first choice for a new room. */
  @property({ attribute: false }) size?: string;
  @property({ attribute: false }) difficulty?: Difficulty;
  @state() private chosen: RoomRequest = {};
  private readonly signIn = new SignInOffer(this, '.card .primary');

  private readonly actions = new Actions(this, (error) => this.reword(error));
  private readonly replay = new OpenReplay(this);
  private readonly invitedRoom = new Load(this, {
    args: () => (this.invitation ? [this.invitation] : undefined),
    fetch: ([code]) => getRoom(this.store, code),
  });

  private get settings(): RoomSettings {
    const size = parseSize(this.size ?? '');
    const difficulty = this.difficulty ?? DEFAULTS.difficulty;
    return { ...DEFAULTS, ...(size && checkSize(size).ok && size), difficulty, ...this.chosen };
  }

  protected override render(): TemplateResult {
    if (this.turnedAway) return this.renderRefusal(this.turnedAway);
    return this.invitation ? this.renderInvitation(this.invitation) : this.renderChoices();
  }

  private renderChoices(): TemplateResult {
    const { actions, settings, replay } = this;
    const t = this.words(strings);
    const last = lastRoom(this.store.storage);
    const card = html`<h3>${t('raceFriends')}</h3><p class="quiet">${t('raceGoal')}</p>
      ${button(t('createRoom'), () => actions.run('create', () => this.createRoom()), { kind: 'primary' })}
      ${actions.renderOutcome('create')}${this.signIn.renderLink()}`;
    const change = (changes: RoomRequest): void => {
      this.chosen = { ...this.chosen, ...changes };
    };
    const goBack =
      last &&
      button(t('backToRoom', { code: last.code }), () =>
        actions.run('room', () => this.join(last.code, last.watching ? 'watcher' : 'racer')),
      );
    return screen({
      title: t('race'),
      subtitle: this.news ? html`<b class="news">${this.news}</b>` : t('raceTagline'),
      main: replay.render() ?? coveredBoard(settings, card),
      side: html`${this.renderCodeField()}${goBack}${this.signIn.renderForm()}
        <section aria-label=${t('newRoom')}><h3>${t('newRoom')}</h3>${settingsFields(t, settings, change)}</section>
        <slideboard-race-history @replay=${({ detail }: CustomEvent<RacerInRace>) => replay.open(detail)}></slideboard-race-history>
        <div class="if-wide">${this.renderSteps()}</div>`,
    });
  }

  /** Nobody takes a seat, or becomes a player, merely by opening a page. */
  private renderInvitation(code: string): TemplateResult {
    const t = this.words(strings);
    const { value: room, error } = this.invitedRoom;
    const refusal = error && findRefusal(error);
    if (refusal) return this.renderRefusal({ room: code, role: 'racer', code: refusal });
    if (!room)
      return screen({ title: t('race'), subtitle: t('raceTagline'), main: statusBox(t, this.invitedRoom) });
    const card = html`<h3>${t('roomCalled', { code: room.code })}</h3>
      <p class="quiet">${t('online', { count: room.online })} · ${t(room.state === 'playing' ? 'roundUnderWay' : 'raceGoal')}</p>
      ${this.renderEnterButton(t('joinRace'), room.code, 'racer', 'primary')}
      ${this.renderEnterButton(t('justWatch'), room.code, 'watcher')}
      ${this.actions.renderOutcome('enter')}${this.signIn.renderLink()}`;
    return screen({
      title: t('race'),
      subtitle: describeSettings(t, room.settings),
      main: coveredBoard(room.settings, card),
      side: this.signIn.renderForm() || this.renderSteps(),
    });
  }

  private renderRefusal({ room, role, code }: TurnedAway): TemplateResult {
    const t = this.words(strings);
    const isGone = code === 'not_found' || code === 'switched_off';
    const canWatch = code === 'room_full' && role === 'racer';
    const label = t(canWatch ? 'justWatch' : code === 'replaced' ? 'continueHere' : 'retry');
    const card = html`<p role="alert">${describeRefusal(t, code)}</p>
      ${isGone ? '' : this.renderEnterButton(label, room, canWatch ? 'watcher' : role, 'primary')}
      ${this.actions.renderOutcome('enter')}${button(t('otherRoom'), () => this.navigation.leaveRoom())}`;
    return screen({
      title: t('race'),
      subtitle: t('raceTagline'),
      main: coveredBoard(DEFAULTS, card),
      side: code === 'not_found' ? this.renderCodeField() : undefined,
    });
  }

  private renderCodeField(): TemplateResult {
    const t = this.words(strings);
    const field = { label: t('haveCode'), action: t('findRoom'), literal: true };
    return this.actions.renderField('room', field, (typed) => this.join(typed));
  }

  private renderSteps(): TemplateResult {
    const t = this.words(strings);
    const steps = (['howToInvite', 'howToStart', 'howToWin'] as const).map((key) => html`<li>${t(key)}</li>`);
    return html`<section aria-label=${t('howItWorks')}><h3>${t('howItWorks')}</h3><ol class="steps">${steps}</ol></section>`;
  }

  private renderEnterButton(label: string, code: string, role: Role, kind?: string): TemplateResult {
    return button(label, () => this.actions.run('enter', () => this.navigation.enterRoom(code, role)), {
      kind,
    });
  }

  private async createRoom(): Promise<void> {
    await this.store.ensurePlayer();
    const { code } = await this.store.call(createRoom, this.settings);
    await this.navigation.enterRoom(code, 'racer');
  }

  /** Gives what to say if nothing was typed. */
  private async join(typed: string, role: Role = 'racer'): Promise<string | undefined> {
    // People paste the whole link as often as its code.
    const code = (/[?&]room=([^&#\s]*)/.exec(typed)?.[1] ?? typed).replace(/[^\p{L}\p{N}]/gu, '');
    if (!code) return this.words(strings)('typeCode');
    await this.navigation.enterRoom(code, role);
    return undefined;
  }

  private reword(error: ApiError): string | undefined {
    const t = this.words(strings);
    const refusal = findRefusal(error);
    if (refusal) return describeRefusal(t, refusal);
    return error.code === 'conflict' ? t('tooManyRooms') : undefined;
  }
}

define('slideboard-race-entrance', RaceEntrance);

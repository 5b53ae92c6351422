import { html, type TemplateResult } from 'lit';
import { createRoom, getRoom } from '../../shared/client/calls/races.ts';
import type { ApiError } from '../../shared/client/error.ts';
import type { Room, RoomRequest, RoomSettings } from '../../shared/contract/races.ts';
import { checkSize, type Size, solvedBoard } from '../../shared/engine/board.ts';
import { parseSize } from '../../shared/engine/board-text.ts';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import type { AccountView } from '../account/account.ts';
import { BoardView } from '../board/board.ts';
import { button } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Actions } from '../core/forms.ts';
import { Remote } from '../core/remote.ts';
import { renderScreen } from '../core/screen.ts';
import { History } from './history.ts';
import { lastRoom } from './last-room.ts';
import { renderSettings } from './settings.ts';
import type { Refusal, Role } from './visit.ts';
import { describeSettings, wordsOf } from './words.ts';

const DEFAULTS: RoomSettings = { width: 4, height: 4, difficulty: 'normal', timeLimitSeconds: 300 };

export interface Ways {
  enter(code: string, role: Role): Promise<void>;
  /** Back to where a room is created or a code typed. */
  leave(): void;
}

/** The screens outside a room: creating one, typing a code, answering an invitation, and being turned away. */
export class Entrance {
  private chosen: RoomRequest = {};
  private signingIn = false;
  private readonly actions: Actions;
  private readonly board: BoardView;
  private readonly history: History;
  private readonly invitation: Remote<Room>;

  constructor(
    private readonly host: SlideboardElement,
    private readonly account: AccountView,
    private readonly ways: Ways,
  ) {
    this.actions = new Actions(host, (error) => this.reword(error));
    this.board = new BoardView(host);
    this.history = new History(host);
    this.invitation = new Remote(host);
  }

  private get settings(): RoomSettings {
    const { host } = this;
    const size = parseSize(host.option('size') ?? '');
    const difficulty = host.choice('difficulty', DIFFICULTIES) ?? DEFAULTS.difficulty;
    return { ...DEFAULTS, ...(size && checkSize(size).ok && size), difficulty, ...this.chosen };
  }

  render(): TemplateResult {
    const { host, actions, settings, ways } = this;
    const { server } = host;
    const t = wordsOf(host);
    const last = lastRoom(server.store);
    const create = async (): Promise<void> =>
      ways.enter((await server.asPlayer(() => createRoom(server, settings))).code, 'racer');
    const card = html`<h3>${t('raceFriends')}</h3><p class="quiet">${t('raceGoal')}</p>
      ${button(t('createRoom'), () => actions.run('create', create), { kind: 'primary' })}
      ${actions.renderOutcome('create')}${this.renderSignInLink()}`;
    const change = (changes: RoomRequest): void => {
      this.chosen = { ...this.chosen, ...changes };
      host.refresh();
    };
    const goBack =
      last &&
      button(t('backToRoom', { code: last.code }), () =>
        actions.run('room', () => this.join(last.code, last.watching ? 'watcher' : 'racer')),
      );
    return renderScreen(host, {
      title: t('race'),
      subtitle: t('raceTagline'),
      main: this.history.renderReplay() ?? this.renderCover(settings, card),
      side: html`${renderSettings(host, settings, change)}
        ${this.renderCodeField()}${goBack}${this.renderSignIn()}${this.history.render()}
        <div class="if-wide">${this.renderSteps()}</div>`,
    });
  }

  /** Nobody takes a seat, or becomes a player, merely by opening a page. */
  renderInvitation(code: string): TemplateResult {
    const { host, invitation } = this;
    const { server } = host;
    const t = wordsOf(host);
    const room = invitation.get(server.api + code, () => getRoom(server, code));
    const reason = invitation.error && this.reword(invitation.error);
    if (reason) return this.renderRefusal(code, { code: 'not_found', detail: reason });
    if (!room)
      return renderScreen(host, {
        title: t('race'),
        subtitle: t('raceTagline'),
        main: invitation.renderBox(),
      });
    const busy = room.state === 'playing';
    const card = html`<h3>${t('roomCalled', { code: room.code })}</h3>
      <p class="quiet">${t('online', { count: room.online })}. ${t(busy ? 'roundUnderWay' : 'raceGoal')}</p>
      ${this.renderWayIn(t('joinRace'), room.code, 'racer', 'primary')}
      ${this.renderWayIn(t('justWatch'), room.code, 'watcher')}
      ${this.actions.renderOutcome('enter')}${this.renderSignInLink()}`;
    return renderScreen(host, {
      title: t('race'),
      subtitle: describeSettings(host, room.settings),
      main: this.renderCover(room.settings, card),
      side: this.renderSignIn() || this.renderSteps(),
    });
  }

  renderRefusal(room: string, { code, detail }: Refusal, role: Role = 'racer'): TemplateResult {
    const { host } = this;
    const t = wordsOf(host);
    const isGone = code === 'not_found' || code === 'switched_off';
    const canWatch = code === 'room_full' && role === 'racer';
    const label = t(canWatch ? 'justWatch' : code === 'replaced' ? 'continueHere' : 'retry');
    const card = html`<p role="alert">${code === 'switched_off' ? t('racesOff') : detail || t('failed')}</p>
      ${isGone ? '' : this.renderWayIn(label, room, canWatch ? 'watcher' : role, 'primary')}
      ${this.actions.renderOutcome('enter')}${button(t('otherRoom'), this.ways.leave)}`;
    return renderScreen(host, {
      title: t('race'),
      subtitle: t('raceTagline'),
      main: this.renderCover(DEFAULTS, card),
      side: code === 'not_found' ? this.renderCodeField() : undefined,
    });
  }

  /** Gives a complaint, if there is one. */
  private async join(typed: string, role: Role = 'racer'): Promise<string | undefined> {
    // People paste the whole link as often as its code.
    const code = (/[?&]room=([^&#\s]*)/.exec(typed)?.[1] ?? typed).replace(/[^\p{L}\p{N}]/gu, '');
    if (!code) return wordsOf(this.host)('typeCode');
    await this.ways.enter(code, role);
    return undefined;
  }

  private renderCodeField(): unknown {
    const t = wordsOf(this.host);
    const field = { label: t('haveCode'), action: t('findRoom'), literal: true };
    return this.actions.renderField('room', field, (typed) => this.join(typed));
  }

  private renderSteps(): TemplateResult {
    const t = wordsOf(this.host);
    const steps = (['howToInvite', 'howToStart', 'howToWin'] as const).map((key) => html`<li>${t(key)}</li>`);
    return html`<section aria-label=${t('howItWorks')}><h3>${t('howItWorks')}</h3><ol class="steps">${steps}</ol></section>`;
  }

  private renderWayIn(label: string, code: string, role: Role, kind?: string): TemplateResult {
    return button(label, () => this.actions.run('enter', () => this.ways.enter(code, role)), { kind });
  }

  private renderCover(size: Size, card: unknown): TemplateResult {
    return this.board.render({ board: () => solvedBoard(size), covered: true, card });
  }

  private renderSignInLink(): unknown {
    const { host } = this;
    const open = (): void => {
      this.signingIn = true;
      host.refresh();
      host.focusOn('input[name=code]', false);
    };
    return host.server.player ? '' : button(wordsOf(host)('playedBefore'), open, { kind: 'link' });
  }

  private renderSignIn(): unknown {
    const done = (): void => {
      this.signingIn = false;
      this.host.focusOn('.card .primary', false);
    };
    return this.signingIn ? this.account.renderSignIn(done) : '';
  }

  /** Races are in English, as the server is, so its own words serve. */
  private reword({ code, message }: Partial<ApiError>): string | undefined {
    if (code === 'switched_off') return wordsOf(this.host)('racesOff');
    return code === 'not_found' || code === 'conflict' || code === 'invalid_request' ? message : undefined;
  }
}

import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import type { DailyPuzzle } from '../../shared/contract/puzzles.ts';
import type { Board } from '../../shared/engine/board.ts';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { type Move, toLetters } from '../../shared/engine/move.ts';
import { SCRAMBLE_KINDS } from '../../shared/engine/scramble.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { boardView } from '../board/board.ts';
import { Guidance } from '../board/guidance.ts';
import markStyles from '../board/marks.css';
import { gameClock, meter } from '../board/meter.ts';
import sheetStyles from '../board/sheet.css';
import { hasJustEnded, sheet } from '../board/sheet.ts';
import { Coaching } from '../coach/coaching.ts';
import { button, choices, figures, header, iconButton } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { formatSize } from '../core/formats.ts';
import { lazy } from '../core/lazy.ts';
import { makeLink } from '../core/links.ts';
import { Load } from '../core/load.ts';
import { alertBox, statusBox } from '../core/status.ts';
import { View } from '../core/view.ts';
import { giveUpCard, startButton } from '../daily/cards.ts';
import { Actions } from '../forms/actions.ts';
import formStyles from '../forms/forms.css';
import { coach } from '../strings/en/coach.ts';
import { forms } from '../strings/en/forms.ts';
import { practice } from '../strings/en/practice.ts';
import { readChoice } from '../tags/attributes.ts';
import { ArchiveOutbox } from './archive-outbox.ts';
import {
  type Deal,
  generateBoard,
  isOpenDaily,
  LEVELS,
  type Level,
  loadDaily,
  mayBeOpenDaily,
  type Opening,
  pasteBoard,
} from './deal.ts';
import { PracticeGame, type Setup } from './practice-game.ts';
import { recordsFor, renderRecords } from './records.ts';
import { describeDeal, explainDealError } from './settings.ts';

const strings = { ...practice, ...coach, ...forms };
const LINK_ICON = 'M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1m2 4a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1';
const SLIDERS_ICON = 'M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6';

/** A game of practice. Give another opening to a new element. */
class PracticeGameView extends View {
  static override styles = [formStyles, sheetStyles, markStyles];

  @property({ attribute: false }) opening!: Opening;
  /** An edition's past day. It is played under the edition's title, with no way to another board. */
  @property({ attribute: false }) editionDay?: { deal: Deal; puzzle: DailyPuzzle };
  @state() private showsSettings = false;
  /** The position for which a hint was asked, and its tile once that is known. Unset until the first hint. */
  @state() private hint?: { board?: Board; tile?: number };

  @state() private isAskingToGiveUp = false;

  private practice!: PracticeGame;
  /** The attributes of the board that the page was last told of. */
  private announced = '';
  private isSolveFresh: boolean | undefined;
  private readonly actions = new Actions(this, (error) => explainDealError(this.words(strings), error));
  private readonly coaching = new Coaching(this, { onShown: () => this.practice.markAssisted() });
  private readonly guidance = new Guidance(this);
  private readonly archiveOutbox = new ArchiveOutbox(this);
  private readonly firstDeal = new Load(this, { args: () => [], fetch: () => this.dealFirstBoard() });
  private readonly isOpenDaily = new Load(this, {
    args: () => {
      const { deal } = this.practice;
      return deal && mayBeOpenDaily(deal) ? [deal] : undefined;
    },
    fetch: ([deal]) => isOpenDaily(this.store, deal),
  });

  /** There is no help with a daily puzzle that is still open. */
  private get mayHelp(): boolean {
    const { deal } = this.practice;
    return !deal || !mayBeOpenDaily(deal) || this.isOpenDaily.value === false;
  }

  /** The board that the attributes name could not be dealt, and no other has been chosen. */
  private get lacksBoard(): boolean {
    return !!this.firstDeal.error && !this.practice.hasChosen;
  }

  protected override willUpdate(): void {
    this.practice ??= new PracticeGame(this, this.opening);
    const { game } = this.practice;
    this.isSolveFresh = game.solved ? (this.isSolveFresh ?? hasJustEnded(game)) : undefined;
    if (game.state === 'playing') return;
    this.hint = undefined;
    this.isAskingToGiveUp = false;
    this.guidance.reset();
  }

  protected override updated(): void {
    const { attributes } = this.practice;
    if (attributes && JSON.stringify(attributes) !== this.announced)
      this.emit('slideboard-deal', { attributes });
    this.announced = JSON.stringify(attributes);
  }

  protected override render(): TemplateResult {
    const t = this.words(strings);
    const { coaching } = this;
    const corner = [
      this.practice.deal && iconButton(LINK_ICON, t('copyLink'), () => this.copyLink()),
      iconButton(SLIDERS_ICON, t('settings'), () => this.toggleSettings(), { pressed: this.showsSettings }),
    ];
    const top = this.editionDay
      ? header(t('title'), this.describeBoard(), this.widget.edition?.logo)
      : header(t('practice'), this.describeBoard(), coaching.isOpen ? '' : corner);
    return html`${top}
      ${this.actions.renderOutcome('header')}
      ${coaching.isOpen ? coaching.renderLesson() : this.lacksBoard ? this.renderDealFault() : this.renderGame()}`;
  }

  private renderGame(): TemplateResult {
    const t = this.words(strings);
    const { practice } = this;
    const { game, deal, setup } = practice;
    const records = recordsFor(this.store.storage, deal ?? { board: game.board, level: setup.level });
    const canMove = game.state === 'free' || (game.state === 'playing' && !this.isAskingToGiveUp);
    const levels = deal?.date ? DIFFICULTIES : LEVELS;
    const next = this.hint?.tile;
    const { marks, isWanted } = this.guidance;
    return html`${this.hint ? this.renderHint() : this.editionDay ? '' : choices(t('difficulty'), levels, setup.level, t, (chosen) => this.chooseLevel(chosen))}
      ${meter(t, game.moveCount, gameClock(game), [t('bestMoves'), records.best?.moveCount ?? '–'])}
      ${boardView({
        board: game.board,
        covered: game.state === 'ready',
        won: game.solved,
        marks: marks ?? (next ? { next } : undefined),
        card: canMove || game.solved ? undefined : this.renderCard(),
        onMove: canMove ? (move) => this.move(move) : undefined,
        onUndo: () => this.undo(),
      })}
      ${game.solved ? sheet(this.renderResult(), !!this.isSolveFresh) : ''}
      ${this.editionDay && this.widget.edition?.renderNotes({ puzzle: this.editionDay.puzzle, isSolved: game.solved })}
      ${game.solved && deal?.daily ? this.archiveOutbox.render(deal.daily.id, toLetters(game.history)) : ''}
      ${isWanted ? this.renderGuide() : ''}
      ${marks ? '' : html`<div class="actions" part="actions">${this.isAskingToGiveUp ? '' : this.renderActions()}</div>`}
      ${this.showsSettings ? this.renderSettings() : ''}
      ${this.showsSettings || (game.state === 'finished' && records.best) ? renderRecords(t, records) : ''}`;
  }

  private describeBoard(): string {
    const t = this.words(strings);
    const { deal, game } = this.practice;
    if (this.lacksBoard) return '';
    return deal ? describeDeal(t, deal) : `${formatSize(game.board)} · ${t('slideFreely')}`;
  }

  /** It takes the board's place: any other board would pass for the one that was asked for. */
  private renderDealFault(): TemplateResult {
    const t = this.words(strings);
    const reason = explainDealError(t, this.firstDeal.error);
    return html`${reason ? alertBox(reason) : statusBox(t, this.firstDeal)}
      <div class="actions" part="actions">${this.renderActions()}</div>
      ${this.showsSettings ? this.renderSettings() : ''}`;
  }

  private renderCard(): TemplateResult {
    const t = this.words(strings);
    const { state } = this.practice.game;
    if (state === 'finished') return html`<h3>${t('gaveUp')}</h3>`;
    if (state === 'playing')
      return giveUpCard(
        t,
        () => this.giveUp(),
        () => this.askToGiveUp(false),
      );
    const start = (): void => {
      this.practice.start();
      this.widget.focusOn('.board');
    };
    return html`<h3>${t('ready')}</h3><p class="quiet">${t('goal')}</p>${startButton(t, start)}`;
  }

  private renderResult(): TemplateResult {
    const t = this.words(strings);
    const { game, verdict } = this.practice;
    return html`<h3>${t('congratulations')}</h3>
      ${figures('result', [
        [t('moves'), game.moveCount],
        [t('time'), formatTime(game.elapsed(0))],
      ])}
      ${verdict === 'assisted' ? html`<p class="quiet">${t('assisted')}</p>` : verdict && html`<p><b>${t(verdict)}</b></p>`}`;
  }

  private renderActions(): unknown[] {
    const t = this.words(strings);
    const { coaching, mayHelp } = this;
    const { game, deal, setup } = this.practice;
    if (game.state === 'playing') {
      return [
        button(t('undo'), () => this.undo(), { disabled: !game.canUndo, repeats: true }),
        mayHelp
          ? [button(t('hint'), () => this.askHint()), button(t('teachMe'), () => this.askForGuide())]
          : '',
        button(t('giveUp'), () => this.askToGiveUp(true), { kind: 'link' }),
        mayHelp ? coaching.renderButtons(game.board) : '',
        this.widget.picture?.renderAids(t),
      ];
    }
    const isFinished = game.state === 'finished';
    return [
      this.editionDay
        ? ''
        : button(t('newGame'), () => this.take(generateBoard(setup, setup.level)), {
            kind: game.state === 'ready' ? '' : 'primary',
          }),
      isFinished && deal ? button(t('tryAgain'), () => this.take(deal)) : '',
      isFinished && mayHelp
        ? coaching.renderButtons(game.scramble, game.solved ? game.history : undefined)
        : '',
    ];
  }

  /**
   * It takes the place of the levels, so the board stays where it is. The element stays between hints, as it holds
   * the plan that they follow. Help counts only once it has been given.
   */
  private renderHint(): unknown {
    const { board } = this.hint ?? {};
    const mark = ({ detail: tile }: CustomEvent<number>): void => {
      this.hint = { ...this.hint, tile };
      this.practice.markAssisted();
    };
    return html`<div class="hint">
      ${lazy('coach', html`<slideboard-hint .board=${board} @hint=${mark}></slideboard-hint>`)}
    </div>`;
  }

  private renderGuide(): unknown {
    return this.guidance.render({
      board: this.practice.game.board,
      onMove: (move) => this.move(move),
      onUndo: () => this.undo(),
      onHelp: () => this.practice.markAssisted(),
    });
  }

  private renderSettings(): TemplateResult {
    const { practice } = this;
    return html`<slideboard-practice-settings .setup=${practice.setup} .current=${practice.deal}
      @setup-change=${({ detail }: CustomEvent<Partial<Setup>>) => practice.changeSetup(detail)}
      @deal=${({ detail }: CustomEvent<Deal>) => this.take(detail)}></slideboard-practice-settings>`;
  }

  /** Deals the board that the attributes name, if they name one and no game of it was resumed. */
  private async dealFirstBoard(): Promise<void> {
    const { practice } = this;
    const { setup } = practice;
    const { scramble, date, seed, kind, autostart } = this.opening;
    const findDeal = async (): Promise<Deal | undefined> => {
      if (this.editionDay) return this.editionDay.deal;
      if (scramble) return pasteBoard(scramble, setup);
      if (date) return loadDaily(this.store, date, setup.level);
      if (seed) return generateBoard(setup, setup.level, seed, readChoice(kind, SCRAMBLE_KINDS) ?? 'walk');
      return autostart === undefined ? undefined : generateBoard(setup, setup.level);
    };
    const deal = practice.deal ? undefined : await findDeal();
    if (deal) practice.take(deal);
  }

  private askHint(): void {
    this.hint = { board: this.practice.game.board };
    this.widget.focusOn('.board');
  }

  private askForGuide(): void {
    this.hint = undefined;
    this.guidance.choose(true);
  }

  private askToGiveUp(isAsking: boolean): void {
    this.isAskingToGiveUp = isAsking;
    this.widget.focusOn(isAsking ? '.decline' : '.board');
  }

  /** On a past day, each level is that day's puzzle. */
  private chooseLevel(level: Level): void {
    const date = this.practice.deal?.date;
    if (date)
      this.actions.run('header', async () =>
        this.practice.take(await loadDaily(this.store, date, level), false),
      );
    else this.practice.changeSetup({ level });
  }

  private copyLink(): void {
    this.actions.copy('header', makeLink(this.widget, '/practice', this.practice.attributes ?? {}));
  }

  private toggleSettings(): void {
    this.showsSettings = !this.showsSettings;
    this.widget.focusOn('.settings h3', { scroll: true });
  }

  private take(deal: Deal): void {
    this.hint = undefined;
    this.guidance.reset();
    this.practice.take(deal);
    this.widget.focusOn('.card button, .board.live', { scroll: true });
  }

  private change(apply: Parameters<PracticeGame['change']>[0]): boolean {
    const isChanged = this.practice.change(apply);
    if (isChanged) this.hint &&= {};
    return isChanged;
  }

  private move(move: Move): boolean {
    const hasMoved = this.change((game, now) => game.move(move, now));
    const { game, deal } = this.practice;
    const { solved, moveCount } = game;
    if (hasMoved && solved) {
      if (deal?.daily) this.archiveOutbox.addSolve(deal.daily.id, toLetters(game.history));
      const t = this.words();
      this.widget.announce(`${t('congratulations')} ${t('moves')}: ${moveCount}.`);
      this.widget.focusOn('.card');
    }
    return hasMoved;
  }

  private undo(): void {
    if (this.change((game, now) => game.undo(now))) this.widget.announce(this.words()('undone'));
  }

  private giveUp(): void {
    this.change((game, now) => game.giveUp(now));
    this.widget.announce(this.words()('gaveUp'));
    this.widget.focusOn('.actions button');
  }
}

define('slideboard-practice-game', PracticeGameView);

/** The inside of `<slideboard-practice>`. Other attributes mean another game, and so another view. */
class PracticeView extends View {
  @property({ attribute: false }) opening!: Opening;

  protected override render(): unknown {
    const { opening } = this;
    return keyed(
      JSON.stringify(opening),
      html`<slideboard-practice-game .opening=${opening}></slideboard-practice-game>`,
    );
  }
}

define('slideboard-practice-view', PracticeView);

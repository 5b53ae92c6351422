import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { Board } from '../../shared/engine/board.ts';
import type { Move } from '../../shared/engine/move.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { boardView, numbersButton } from '../board/board.ts';
import { gameClock, meter, timeOrDash } from '../board/meter.ts';
import { COACH_FILE, Coaching } from '../coach/coaching.ts';
import { button, choices, figures, iconButton } from '../core/controls.ts';
import { formatDate } from '../core/dates.ts';
import { define } from '../core/define.ts';
import { lazy } from '../core/lazy.ts';
import { Load } from '../core/load.ts';
import { statusBox } from '../core/status.ts';
import { View } from '../core/view.ts';
import { readyCard } from '../daily/cards.ts';
import forms from '../forms/forms.css';
import { type Deal, drawBoard, LEVELS, loadDaily, pasteBoard } from '../practice/deal.ts';
import { isOpenDaily, mayBeOpenDaily } from '../practice/open-daily.ts';
import type { Opening } from '../practice/opening.ts';
import { PracticeGame, type Setup } from '../practice/practice-game.ts';
import { type Records, recordsFor } from '../practice/records.ts';
import { explainNoDeal } from '../practice/settings.ts';
import { coach } from '../strings/en/coach.ts';
import { practice } from '../strings/en/practice.ts';

const strings = { ...practice, ...coach };
const SLIDERS_ICON = 'M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6';

/** The inside of `<slideboard-practice>`. Give another opening to a new element. */
class PracticeView extends View {
  static override styles = forms;

  @property({ attribute: false }) opening!: Opening;
  @state() private showsSettings = false;
  /** The position for which a hint was asked, and its tile once that is known. Unset until the first hint. */
  @state() private hint?: { board?: Board; tile?: number };

  private practice!: PracticeGame;
  private readonly coaching = new Coaching(this, () => this.practice.markAssisted());
  private readonly firstDeal = new Load(this, { args: () => [], fetch: () => this.dealFirstBoard() });
  private readonly isOpenDaily = new Load(this, {
    args: () => {
      const { deal } = this.practice;
      return deal && mayBeOpenDaily(deal) ? [deal] : undefined;
    },
    fetch: ([deal]) => isOpenDaily(this.store, deal),
  });

  /** Not with a daily puzzle that is still open. */
  private get mayHelp(): boolean {
    const { deal } = this.practice;
    return !deal || !mayBeOpenDaily(deal) || this.isOpenDaily.value === false;
  }

  protected override willUpdate(): void {
    this.practice ??= new PracticeGame(this, this.opening);
  }

  protected override render(): TemplateResult {
    const t = this.words(strings);
    const { coaching } = this;
    return html`<header part="header">
        <div><h2>${t('practice')}</h2><p class="quiet">${this.describeBoard()}</p></div>
        ${coaching.isOpen ? '' : iconButton(SLIDERS_ICON, t('settings'), () => this.toggleSettings(), { pressed: this.showsSettings })}
      </header>
      ${coaching.isOpen ? coaching.renderLesson() : this.renderGame()}`;
  }

  private renderGame(): TemplateResult {
    const t = this.words(strings);
    const { practice } = this;
    const { game, deal, setup } = practice;
    const records = recordsFor(this.store.storage, deal ?? { board: game.board, level: setup.level });
    const canMove = game.state === 'free' || game.state === 'playing';
    return html`${choices(t('difficulty'), LEVELS, setup.level, t, (level) => practice.changeSetup({ level }))}
      ${meter(t, game.moveCount, gameClock(game), [t('bestMoves'), records.best?.moveCount ?? '–'])}
      ${boardView({
        board: game.board,
        covered: game.state === 'ready',
        won: game.solved,
        marked: this.hint?.tile,
        card: canMove ? undefined : this.renderCard(),
        onMove: canMove ? (move) => this.move(move) : undefined,
        onUndo: () => this.undo(),
      })}
      <div class="actions" part="actions">${this.renderActions()}</div>
      ${game.state === 'playing' ? this.renderHint() : ''}
      ${this.firstDeal.error && !deal ? this.renderDealFault() : ''}
      ${game.state === 'finished' && records.best ? this.renderRecords(records) : ''}
      ${this.showsSettings ? this.renderSettings() : ''}`;
  }

  private describeBoard(): string {
    const t = this.words(strings);
    const { deal, game } = this.practice;
    const { width, height } = game.board;
    // Isolated, or Arabic would turn 10×7 into 7×10.
    const size = `\u2066${width}×${height}\u2069`;
    if (!deal) return `${size} · ${t('slideFreely')}`;
    const day = deal.date && formatDate(deal.date, t.locale, { dateStyle: 'medium' });
    return `${day ?? size} · ${t(deal.level ?? 'ownBoard')}`;
  }

  private renderDealFault(): TemplateResult {
    const t = this.words(strings);
    const reason = explainNoDeal(t, this.firstDeal.error);
    return reason ? html`<p class="error" role="alert">${reason}</p>` : statusBox(t, this.firstDeal);
  }

  private renderCard(): TemplateResult {
    const t = this.words(strings);
    const { game, assisted, beatBest } = this.practice;
    if (game.state === 'ready') {
      return readyCard(t, () => {
        this.practice.start();
        this.widget.focusOn('.board');
      });
    }
    if (!game.solved) return html`<h3>${t('gaveUp')}</h3>`;
    return html`<h3>${t('congratulations')}</h3>
      ${figures('result', [
        [t('moves'), game.moveCount],
        [t('time'), formatTime(game.elapsed(0))],
      ])}
      ${assisted ? html`<p class="quiet">${t('assisted')}</p>` : ''}${beatBest ? html`<p><b>${t('newBest')}</b></p>` : ''}`;
  }

  private renderActions(): unknown[] {
    const t = this.words(strings);
    const { coaching, mayHelp } = this;
    const { game, deal, setup } = this.practice;
    if (game.state === 'playing') {
      return [
        button(t('undo'), () => this.undo(), { disabled: !game.canUndo }),
        button(t('giveUp'), () => this.giveUp()),
        mayHelp ? [button(t('hint'), () => this.askHint()), coaching.renderButtons(game.board)] : '',
        numbersButton(t, this.widget.picture),
      ];
    }
    const isFinished = game.state === 'finished';
    return [
      button(t('newGame'), () => this.take(drawBoard(setup, setup.level)), {
        kind: game.state === 'ready' ? '' : 'primary',
      }),
      isFinished && deal ? button(t('tryAgain'), () => this.take(deal)) : '',
      isFinished && mayHelp
        ? coaching.renderButtons(game.scramble, game.solved ? game.history : undefined)
        : '',
    ];
  }

  /** The element stays between hints, as it holds the plan that they follow. */
  private renderHint(): unknown {
    const { hint } = this;
    if (!hint) return '';
    const mark = ({ detail: tile }: CustomEvent<number>): void => {
      this.hint = { ...this.hint, tile };
    };
    return lazy(COACH_FILE, html`<slideboard-hint .board=${hint.board} @hint=${mark}></slideboard-hint>`);
  }

  private renderRecords({ best, average }: Records): TemplateResult {
    const t = this.words(strings);
    const moves = (count?: number): string =>
      count?.toLocaleString(t.locale, { maximumFractionDigits: 1 }) ?? '–';
    return html`<section part="statistics" aria-label=${t('records')}><h3>${t('records')}</h3>
      ${figures('record', [
        [t('bestMoves'), moves(best?.moveCount)],
        [t('bestTime'), timeOrDash(best?.timeMs)],
      ])}
      ${figures('record', [
        [t('averageMoves'), moves(average?.moveCount)],
        [t('averageTime'), timeOrDash(average?.timeMs)],
      ])}
    </section>`;
  }

  private renderSettings(): TemplateResult {
    const { practice } = this;
    return html`<slideboard-practice-settings .setup=${practice.setup} .isPlaying=${practice.game.state === 'playing'}
      @setup-change=${({ detail }: CustomEvent<Partial<Setup>>) => practice.changeSetup(detail)}
      @deal=${({ detail }: CustomEvent<Deal>) => this.take(detail)}></slideboard-practice-settings>`;
  }

  /** Deals the board that the attributes name, if they name one and no game of it was resumed. */
  private async dealFirstBoard(): Promise<void> {
    const { practice } = this;
    const { setup } = practice;
    const { scramble, date, seed, autostart } = this.opening;
    const findDeal = async (): Promise<Deal | undefined> => {
      if (scramble) return pasteBoard(scramble, setup);
      if (date) return loadDaily(this.store, date, setup.level);
      return seed || autostart !== undefined ? drawBoard(setup, setup.level, seed || undefined) : undefined;
    };
    const deal = practice.deal ? undefined : await findDeal();
    if (deal) practice.take(deal);
  }

  private askHint(): void {
    this.hint = { board: this.practice.game.board };
    this.practice.markAssisted();
    this.widget.focusOn('.board');
  }

  private toggleSettings(): void {
    this.showsSettings = !this.showsSettings;
    this.widget.focusOn('.settings h3', { scroll: true });
  }

  private take(deal: Deal): void {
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
    const { solved, moveCount } = this.practice.game;
    if (hasMoved && solved) {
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

define('slideboard-practice-view', PracticeView);

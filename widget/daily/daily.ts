import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { TodaysPuzzle } from '../../shared/contract/today.ts';
import { finishDeadlineOf } from '../../shared/daily/deadline.ts';
import { solvedBoard } from '../../shared/engine/board.ts';
import { DIFFICULTIES, type Difficulty } from '../../shared/engine/difficulty.ts';
import { Game } from '../../shared/engine/game.ts';
import { type Move, toLetters } from '../../shared/engine/move.ts';
import { isOwnPage, openWindow } from '../account/open-window.ts';
import { boardView, coveredBoard } from '../board/board.ts';
import { Guidance } from '../board/guidance.ts';
import { gameClock, meter, timeOrDash } from '../board/meter.ts';
import { Alarm, nextOf } from '../core/alarm.ts';
import { button, choices, header, iconButton } from '../core/controls.ts';
import { formatDate } from '../core/dates.ts';
import { define } from '../core/define.ts';
import { lazy } from '../core/lazy.ts';
import { now } from '../core/now.ts';
import { statusLines } from '../core/status.ts';
import { TodayLoad } from '../core/today-load.ts';
import { View } from '../core/view.ts';
import { loadPlay, type Play, type Receipt, type Slot, savePlay } from '../store/plays.ts';
import { boardOf, resultOf } from '../store/snapshot.ts';
import { firstVisitCard, gaveUpCard, giveUpCard, type Opening } from './cards.ts';
import { linkCode, SharedLink } from './link.ts';
import { renderNotices } from './notices.ts';
import { Outbox } from './outbox.ts';
import type { Panel } from './panel.ts';
import { agreedTime, type Progress, progressOf, timeOfBest } from './progress.ts';

const ICONS = {
  goBack: 'M15 5l-7 7 7 7',
  rankings: 'M9 20V5h6v15M3 20v-9h6m6 3h6v6H3',
  account: 'M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8M4 21c1-8 15-8 16 0',
};

/** The inside of `<slideboard-daily>`. Editions extend it with contests. */
export class DailyView extends View {
  /** The site's choice of the level that is shown first. */
  @property({ attribute: false }) difficulty?: Difficulty;
  @state() private level: Difficulty = 'normal';
  /** The panel that is shown in the game's place is the last. Back leads to the one before it. */
  @state() private panels: Panel[] = [];
  @state() private earlierReceipt?: Receipt;
  @state() private isGivingUp?: boolean;

  protected progress: Progress | undefined;
  /** The puzzles that this page has shown. Their results stay up past midnight. */
  private readonly shownPuzzles = new Set<string>();
  protected readonly today = new TodayLoad(this);
  private readonly link = new SharedLink(this);
  private hasFollowedLink = false;
  private readonly guidance = new Guidance(this);
  protected readonly outbox = new Outbox(this, (receipt) => this.onReceipt(receipt));

  constructor() {
    super();
    this.addEventListener('open-panel', (event) =>
      this.showPanels(...this.panels, (event as CustomEvent<Panel>).detail),
    );
    new Alarm(this, () => {
      const { endsAt = '', closesAt = '' } = this.progress?.puzzle ?? {};
      return nextOf(this.store.localTime(endsAt), this.store.localTime(closesAt));
    });
  }

  /** Today's puzzle of the chosen level. A copy from a day that has ended has none. */
  protected get todaysPuzzle(): TodaysPuzzle | undefined {
    return this.today.snapshot?.puzzles.find(
      ({ difficulty, endsAt }) =>
        (this.widget.edition || difficulty === this.level) && Date.parse(endsAt) > this.store.now(),
    );
  }

  private get gameSlot(): Slot {
    return this.widget.edition ? 'edition' : this.level;
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    // Not on every render, or another tab's choice of level would change this one's.
    if (!this.hasUpdated || changed.has('difficulty')) this.level = this.firstLevel();
    this.progress = this.link.holdsUpGame ? undefined : this.followLink();
    if (this.progress) this.shownPuzzles.add(this.progress.puzzle.id);
    if (this.progress?.game.state !== 'playing' || (changed as PropertyValues).has('level')) {
      this.isGivingUp = undefined;
      this.guidance.reset();
    }
  }

  protected override render(): TemplateResult {
    const panel = this.panels.at(-1);
    return html`${this.renderHeader(panel)}
      ${panel ? this.renderPanel(panel) : this.renderGame()}
      ${panel?.name === 'pastPuzzle' ? '' : this.widget.edition?.renderNotes(this.progress)}
      ${panel ? '' : this.renderNotices()}`;
  }

  protected override updated(): void {
    const { progress, widget, today } = this;
    const known = today.snapshot?.player;
    const player = known && { id: known.id, name: known.name, streak: known.streak };
    if (player !== undefined && widget.showPlayer?.(player)) this.emit('slideboard-player', { player });
    // A contest has one try, which only the player may spend.
    if (progress && widget.takeStart?.() && !progress.isSolved && !progress.puzzle.contest) this.start();
  }

  /** The game, on the level of a shared result and against it. If its day is over, that opens in a panel. */
  private followLink(): Progress | undefined {
    const { value } = this.link;
    const shared = value?.puzzle.edition === this.store.edition?.id ? value : undefined;
    const isNew = shared && !this.hasFollowedLink && !this.keepsGameFrom(shared.code);
    if (isNew) this.level = shared.puzzle.difficulty;
    const progress = this.readProgress();
    if (!shared || !progress) return progress;
    this.hasFollowedLink = true;
    if (shared.player.id === this.store.player?.id) return progress;
    if (isNew && shared.puzzle.date < progress.puzzle.date)
      this.panels = [{ name: 'pastPuzzle', code: shared.code }];
    return shared.puzzle.id === progress.puzzle.id ? { ...progress, challenge: shared } : progress;
  }

  /** A link takes away no game that is on screen when its answer comes late, nor one that was begun under it. */
  private keepsGameFrom(code: string): boolean {
    if (this.progress) return this.progress.game.state !== 'ready';
    return (
      this.store.storage.get<{ link: string }>('last').link === code && this.isUnderWay(this.readProgress())
    );
  }

  private renderHeader(panel: Panel | undefined): TemplateResult {
    const t = this.words();
    const { progress, panels, store, widget } = this;
    const toggle = (icon: 'rankings' | 'account', name: Panel['name'] = icon): TemplateResult =>
      iconButton(
        ICONS[icon],
        t(icon),
        () => (panel?.name === name ? this.showPanels() : this.showPanels({ name })),
        {
          pressed: panel?.name === name,
        },
      );
    const isHelped = progress?.helped && progress.game.state === 'playing';
    const subtitle = isHelped
      ? t('helpedTry')
      : progress
        ? formatDate(progress.puzzle.date, t.locale, widget.edition?.dateStyle)
        : '\u00a0';
    const back = (): void => this.showPanels(...panels.slice(0, -1));
    return header(
      t(panel?.name ?? 'title'),
      panel ? '' : subtitle,
      panel ? iconButton(ICONS.goBack, t('goBack'), back, { kind: 'back' }) : widget.edition?.logo,
      widget.hidesRankings ? '' : toggle('rankings'),
      store.player ? toggle('account') : store.usesOwnPlayer ? toggle('account', 'playedBefore') : '',
    );
  }

  private renderPanel(panel: Panel): TemplateResult {
    if (panel.name === 'howToPlay')
      return lazy(
        'learn',
        html`<slideboard-learn-view .isInDaily=${true} .first=${panel.lesson} @finished=${() => this.endLessons()}></slideboard-learn-view>`,
      );
    return lazy(
      'panels',
      html`<slideboard-panels-view .panel=${panel} .progress=${this.progress}
        @show=${({ detail }: CustomEvent<Panel[]>) => this.showPanels(...detail)}></slideboard-panels-view>`,
    );
  }

  private renderGame(): TemplateResult {
    const { progress } = this;
    const levels = choices(
      this.words()('difficulty'),
      DIFFICULTIES,
      this.level,
      (level) => this.renderLevel(level),
      (level) => this.chooseLevel(level),
    );
    const hasResult = progress?.isSolved || (progress?.best && progress.game.state !== 'playing');
    return html`${this.widget.edition ? '' : levels}
      ${this.renderMeter()}
      ${this.renderBoard()}
      ${this.renderGuide()}
      ${this.guidance.marks ? '' : html`<div class="actions" part="actions">${this.renderActions()}</div>`}
      ${hasResult ? lazy('panels', html`<slideboard-result .progress=${progress} @try-again=${() => this.tryAgain()} @level=${({ detail }: CustomEvent<Difficulty>) => this.chooseLevel(detail)}></slideboard-result>`) : ''}`;
  }

  protected renderNotices(): unknown {
    const { progress, today, outbox, todaysPuzzle, earlierReceipt: earlier } = this;
    const hasNewPuzzle = todaysPuzzle && todaysPuzzle.id !== progress?.puzzle.id;
    return renderNotices(this, {
      today,
      outbox,
      progress,
      earlier,
      takeNewPuzzle: hasNewPuzzle ? () => this.takeNewPuzzle() : undefined,
      signIn: () => this.signIn(),
    });
  }

  /** By default, the coach is shown in a try that it has helped. */
  private renderGuide(): unknown {
    const { progress, guidance } = this;
    if (progress?.game.state !== 'playing' || !(guidance.isWanted ?? progress.helped)) return nothing;
    return guidance.render({
      board: progress.game.board,
      onMove: (move) => this.move(move),
      onUndo: () => this.undo(),
      tellsCost: true,
      onHelp: () => progress.helped || savePlay(this.store.storage, { ...progress, helped: true }),
    });
  }

  private renderLevel(level: Difficulty): TemplateResult {
    const t = this.words();
    const { snapshot } = this.today;
    const puzzle = snapshot?.puzzles.find(
      ({ difficulty, date }) => difficulty === level && date === this.progress?.puzzle.date,
    );
    const isSolved =
      (level === this.level ? this.progress?.best : snapshot && puzzle && resultOf(snapshot, puzzle.id)) ??
      snapshot?.player?.finishes.find(({ puzzleId }) => puzzleId === puzzle?.id);
    return html`${t(level)}${isSolved && html`<span role="img" aria-label=${t('solved')}>✓</span>`}`;
  }

  protected renderMeter(): TemplateResult {
    const t = this.words();
    const { game, puzzle, best, ownSolve, isSolved } = this.progress ?? {};
    const par: [string, unknown] = [t('par'), puzzle?.par];
    if (ownSolve)
      return meter(t, ownSolve.moveCount, timeOrDash(agreedTime(ownSolve) ?? ownSolve.timeMs), par);
    if (isSolved && best)
      return meter(t, best.moveCount, timeOrDash(this.progress && timeOfBest(this.progress)), par);
    return meter(t, game?.moveCount ?? 0, gameClock(game), par);
  }

  private renderBoard(): TemplateResult {
    const t = this.words();
    const { progress } = this;
    if (!progress) return coveredBoard({ width: 4, height: 4 }, statusLines(t, this.today));
    const { board, state } = progress.game;
    if (progress.isSolved) return boardView({ board: solvedBoard(board), won: true });
    if (state === 'finished') return boardView({ board, card: gaveUpCard(t) });
    const { marks } = this.guidance;
    if (this.isGivingUp)
      return boardView({
        board,
        card: giveUpCard(
          t,
          () => this.giveUp(),
          () => this.askToGiveUp(false),
        ),
      });
    if (state === 'playing')
      return boardView({ board, marks, onMove: (move) => this.move(move), onUndo: () => this.undo() });
    const card = this.renderOpening({
      puzzle: progress.puzzle,
      challenge: progress.challenge,
      player: this.today.snapshot?.player,
      start: () => this.start(),
      open: (panel) => this.showPanels(panel),
      signIn: this.store.isNewcomer && this.store.usesOwnPlayer ? () => this.signIn() : undefined,
    });
    return coveredBoard(board, card);
  }

  /** A newcomer's card needs no other file. It also stands in for the greeting, if that cannot be loaded. */
  protected renderOpening(opening: Opening): TemplateResult {
    const plain = firstVisitCard(this.words(), opening);
    return opening.player || opening.challenge
      ? lazy('panels', html`<slideboard-greeting .opening=${opening}></slideboard-greeting>`, plain)
      : plain;
  }

  protected renderActions(): unknown {
    const t = this.words();
    const { game, isSolved } = this.progress ?? {};
    if (isSolved || game?.state === 'finished')
      return button(t('tryAgain'), () => this.tryAgain(), { kind: isSolved ? '' : 'primary' });
    if (this.isGivingUp) return nothing;
    if (game?.state !== 'playing') return html`<p class="quiet">${t('controls')}</p>`;
    return [
      button(t('undo'), () => this.undo(), { disabled: !game.canUndo, repeats: true }),
      button(t('helpMe'), () => this.guidance.choose(true)),
      button(t('giveUp'), () => this.askToGiveUp(true), { kind: 'link' }),
      this.widget.picture?.renderAids(t),
    ];
  }

  /** A game in progress comes first, then the site's choice, then the level that was played last. */
  private firstLevel(): Difficulty {
    const { storage } = this.store;
    const last = DIFFICULTIES.find(
      (level) => level === storage.get<{ difficulty: Difficulty }>('last').difficulty,
    );
    if (last && this.isUnderWay(loadPlay(storage, last))) return last;
    return this.difficulty ?? last ?? 'normal';
  }

  /** Reads the game from storage each time, as another tab may have moved it on. */
  protected readProgress(): Progress | undefined {
    const { storage } = this.store;
    const puzzle = this.todaysPuzzle;
    const saved = this.readSavedPlay(puzzle);
    // Until a contest is started it has no tiles, and a solved board lies under the cover.
    const play = saved ?? (puzzle && { puzzle, game: new Game(boardOf(puzzle)), tries: 0 });
    return play && progressOf(storage, this.today.snapshot, this.widget.league, play, !!saved);
  }

  /** The saved game if it is today's, or is under way, or was finished on this page. */
  private readSavedPlay(puzzle: TodaysPuzzle | undefined): Play | undefined {
    const saved = loadPlay(this.store.storage, this.gameSlot, this.store.today.snapshot?.clockOffset);
    if (!saved) return undefined;
    const { id, endsAt } = saved.puzzle;
    const { state, scramble } = saved.game;
    // A server whose database was replaced has other tiles under the same id.
    if (puzzle?.id === id)
      return `${puzzle.tiles}` === `${scramble.tiles}` ? { ...saved, puzzle } : undefined;
    const isTodaysOffline = !puzzle && this.today.error && Date.parse(endsAt) > this.store.now();
    const staysUp = this.isUnderWay(saved) || (state === 'finished' && this.shownPuzzles.has(id));
    return isTodaysOffline || staysUp ? saved : undefined;
  }

  /** A game that can no longer even keep a streak gives way to today's. */
  private isUnderWay(play: Play | undefined): boolean {
    return (
      play?.game.state === 'playing' &&
      !(finishDeadlineOf(Date.parse(play.puzzle.closesAt)) < this.store.now())
    );
  }

  /** With none, the game. */
  private showPanels(...panels: Panel[]): void {
    this.panels = panels;
    this.widget.focusOn(panels[0] ? 'h2' : '.board.live, .card');
  }

  private signIn(): void {
    if (!isOwnPage(this)) openWindow(this.widget, 'sign-in');
    this.showPanels({ name: 'playedBefore' });
  }

  private endLessons(): void {
    this.level = 'easy';
    this.showPanels();
  }

  private askToGiveUp(isAsking: boolean): void {
    this.isGivingUp = isAsking;
    this.widget.focusOn(isAsking ? '.decline' : '.board');
  }

  private chooseLevel(difficulty: Difficulty): void {
    this.level = difficulty;
    this.store.storage.set('last', { difficulty, link: linkCode() });
    if (this.readProgress()?.game.state === 'playing') this.widget.focusOn('.board');
  }

  /** Gives false, and saves nothing, if `change` does. */
  private changeGame(change: (game: Game, now: number) => boolean): boolean {
    const progress = this.readProgress();
    if (!progress || !change(progress.game, now())) return false;
    // The solve is safe before the game is marked as over.
    if (progress.game.solved) this.submit(progress);
    savePlay(this.store.storage, progress);
    return true;
  }

  private start(): void {
    const progress = this.readProgress();
    if (!progress?.game.start(now())) return;
    const { puzzle, tries, unconfirmedStart = now() } = progress;
    const play = {
      ...progress,
      tries: tries + 1,
      unconfirmedStart,
      helped: undefined,
      clockOffset: this.store.today.snapshot?.clockOffset,
    };
    savePlay(this.store.storage, play);
    this.outbox.addStart(play);
    this.onStarted(puzzle);
  }

  protected onStarted(puzzle: TodaysPuzzle): void {
    this.panels = [];
    this.chooseLevel(this.level);
    this.emit('slideboard-start', { puzzleId: puzzle.id, difficulty: puzzle.difficulty });
  }

  private move(move: Move): boolean {
    return this.changeGame((game, now) => game.move(move, now));
  }

  protected undo(): void {
    if (this.changeGame((game, now) => game.undo(now))) this.widget.announce(this.words()('undone'));
  }

  private giveUp(): void {
    this.changeGame((game, now) => game.giveUp(now));
    this.widget.announce(this.words()('gaveUp'));
    this.widget.focusOn('.actions button');
  }

  private tryAgain(): void {
    this.changeGame((game) => game.deal());
    this.widget.focusOn('.card button');
  }

  private takeNewPuzzle(): void {
    this.store.storage.remove(`game:${this.gameSlot}`);
    this.widget.focusOn('.card button');
  }

  private submit({ puzzle: { id: puzzleId, difficulty }, game, helped }: Progress): void {
    const t = this.words();
    const { moveCount } = game;
    const moves = toLetters(game.history);
    const { league } = this.widget;
    const { bests = {}, rating } = this.today.snapshot?.player ?? {};
    this.outbox.addSolve({ puzzleId, difficulty, moves, league, helped, before: { bests, rating } });
    this.widget.announce(`${t('congratulations')} ${t('moves')}: ${moveCount}.`);
    this.widget.focusOn('.card');
    // Once the game is saved, as a listener may leave the page.
    queueMicrotask(() =>
      this.emit('slideboard-solve', {
        puzzleId,
        difficulty,
        moves,
        moveCount,
        timeMs: game.elapsed(0),
        ...(helped && { assisted: true }),
      }),
    );
  }

  private onReceipt(receipt: Receipt): void {
    const { score, puzzleId, waited } = receipt;
    if (waited && puzzleId !== this.readProgress()?.puzzle.id) this.earlierReceipt = receipt;
    if (score) this.emit('slideboard-score', score);
  }
}

define('slideboard-daily-view', DailyView);

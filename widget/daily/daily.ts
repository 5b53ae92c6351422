import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { DailyPuzzle } from '../../shared/contract/puzzles.ts';
import { solvedBoard } from '../../shared/engine/board.ts';
import { DIFFICULTIES, type Difficulty } from '../../shared/engine/difficulty.ts';
import { Game } from '../../shared/engine/game.ts';
import { toLetters } from '../../shared/engine/move.ts';
import { signedOutNotice } from '../account/signed-out.ts';
import { boardView, coveredBoard, numbersButton } from '../board/board.ts';
import { gameClock, meter, timeOrDash } from '../board/meter.ts';
import { Alarm, nextOf } from '../core/alarm.ts';
import { button, choices, iconButton, notice } from '../core/controls.ts';
import { formatDate } from '../core/dates.ts';
import { define } from '../core/define.ts';
import { type LazyFile, lazy } from '../core/lazy.ts';
import { explain, retryButton, statusLines } from '../core/status.ts';
import { TodayLoad } from '../core/today-load.ts';
import { View } from '../core/view.ts';
import { loadPlay, type Play, type Receipt, removePlay, savePlay } from '../store/plays.ts';
import { resultOf } from '../store/snapshot.ts';
import { describeRanks, gaveUpCard, readyCard, solvedCard } from './cards.ts';
import { Outbox } from './outbox.ts';
import type { Panel } from './panel.ts';
import { agreedTime, isHidden, type Progress, progressOf } from './progress.ts';

const PANELS_FILE: LazyFile = { name: 'panels', load: () => import('../lazy/panels.ts') };
const ICONS = {
  rankings: 'M9 20V5h6v15M3 20v-9h6m6 3h6v6H3',
  account: 'M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8M4 21c1-8 15-8 16 0',
};

/** The inside of `<slideboard-daily>`. */
class DailyView extends View {
  /** The site's choice of the level that is shown first. */
  @property({ attribute: false }) difficulty?: Difficulty;
  @state() private level: Difficulty = 'normal';
  /** The player's choice. With none, a finished game shows the rankings. */
  @state() private chosenPanel?: Panel;

  private progress: Progress | undefined;
  /** The puzzles that this page has shown. Their results stay up past midnight. */
  private readonly shownPuzzles = new Set<string>();
  private readonly today = new TodayLoad(this);
  private readonly outbox = new Outbox(this, (receipt) => this.onReceipt(receipt));

  constructor() {
    super();
    new Alarm(this, () => {
      const { endsAt = '', closesAt = '' } = this.progress?.puzzle ?? {};
      return nextOf(this.store.localTime(endsAt), this.store.localTime(closesAt));
    });
  }

  /** Today's puzzle of the chosen level. A copy from a day that has ended has none. */
  private get todaysPuzzle(): DailyPuzzle | undefined {
    return this.today.snapshot?.puzzles.find(
      ({ difficulty, endsAt }) => difficulty === this.level && Date.parse(endsAt) > this.store.now(),
    );
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    // Only then, so that what another tab chooses does not turn this one.
    if (!this.hasUpdated || changed.has('difficulty')) this.level = this.firstLevel();
    this.progress = this.readProgress();
    if (this.progress) this.shownPuzzles.add(this.progress.puzzle.id);
  }

  protected override render(): TemplateResult {
    const t = this.words();
    const { progress } = this;
    const isOver = progress?.isSolved || progress?.game.state === 'finished';
    const panel = this.chosenPanel ?? (isOver ? 'rankings' : 'none');
    const toggle = (name: keyof typeof ICONS): TemplateResult =>
      iconButton(ICONS[name], t(name), () => this.openPanel(panel === name ? 'none' : name), {
        pressed: panel === name,
      });
    return html`<header part="header">
        <div><h2>${t('title')}</h2><p class="quiet">${progress ? formatDate(progress.puzzle.date, t.locale) : '\u00a0'}</p></div>
        ${toggle('rankings')}${toggle('account')}
      </header>
      ${choices(
        t('difficulty'),
        DIFFICULTIES,
        this.level,
        (level) => this.renderLevel(level),
        (level) => this.chooseLevel(level),
      )}
      ${this.renderMeter()}
      ${this.renderBoard()}
      <div class="actions" part="actions">${this.renderActions()}</div>
      ${this.renderNotices()}
      ${this.renderPanels(panel)}`;
  }

  private renderLevel(level: Difficulty): TemplateResult {
    const t = this.words();
    const { snapshot } = this.today;
    const puzzle = snapshot?.puzzles.find(
      ({ difficulty, date }) => difficulty === level && date === this.progress?.puzzle.date,
    );
    const isSolved =
      level === this.level ? this.progress?.best : snapshot && puzzle && resultOf(snapshot, puzzle.id);
    return html`${t(level)}${isSolved && html`<span role="img" aria-label=${t('solved')}>✓</span>`}`;
  }

  private renderMeter(): TemplateResult {
    const t = this.words();
    const { game, puzzle, best, ownSolve, isSolved } = this.progress ?? {};
    const par: [string, unknown] = [t('par'), puzzle?.par];
    if (ownSolve)
      return meter(t, ownSolve.moveCount, timeOrDash(agreedTime(ownSolve) ?? ownSolve.timeMs), par);
    if (isSolved && best) return meter(t, best.moveCount, timeOrDash(best.timeMs), par);
    return meter(t, game?.moveCount ?? 0, gameClock(game), par);
  }

  private renderBoard(): TemplateResult {
    const t = this.words();
    const { progress } = this;
    if (!progress) return coveredBoard({ width: 4, height: 4 }, statusLines(t, this.today));
    const { board, state } = progress.game;
    if (progress.isSolved)
      return boardView({ board: solvedBoard(board), won: true, card: solvedCard(t, progress) });
    if (state === 'finished') return boardView({ board, card: gaveUpCard(t) });
    if (state === 'playing') {
      return boardView({
        board,
        onMove: (move) => this.changeGame((game, now) => game.move(move, now)),
        onUndo: () => this.undo(),
      });
    }
    const signIn = this.store.isNewcomer ? () => this.openPanel('sign-in') : undefined;
    return coveredBoard(
      board,
      readyCard(t, () => this.start(), signIn),
    );
  }

  private renderActions(): unknown {
    const t = this.words();
    const { game, isSolved } = this.progress ?? {};
    if (isSolved || game?.state === 'finished')
      return button(t('tryAgain'), () => this.tryAgain(), { kind: isSolved ? '' : 'primary' });
    if (game?.state !== 'playing') return html`<p class="quiet">${t('controls')}</p>`;
    return [
      button(t('undo'), () => this.undo(), { disabled: !game.canUndo }),
      button(t('giveUp'), () => this.giveUp()),
      numbersButton(t, this.widget.picture),
    ];
  }

  private renderNotices(): unknown[] {
    const t = this.words();
    const { progress, outbox, store, today, todaysPuzzle } = this;
    const say = (text: string, action?: unknown): TemplateResult => notice(html`<p>${text}</p>`, action);
    const isPlaying = progress?.game.state === 'playing';
    const hasClosed = isPlaying && Date.parse(progress.puzzle.closesAt) <= store.now();
    const hasNewPuzzle = todaysPuzzle && todaysPuzzle.id !== progress?.puzzle.id;
    const isSignedOut = store.signedOutName !== undefined;
    const isBanned = today.snapshot?.player?.banned;
    const sendNow = button(t('sendNow'), () => outbox.flush(), { disabled: Date.now() < outbox.quietUntil });
    const isWaiting = outbox.hasWaitingSolve;
    const isUnconfirmed = isPlaying && !hasClosed && progress.unconfirmedStart && outbox.isHeldUp;
    // The notices about what waits to be sent already say that the server is out of reach.
    const copyError = progress && !isUnconfirmed && (progress.best || !isWaiting) && today.error;
    return [
      hasClosed && say(t('hasClosed')),
      hasNewPuzzle &&
        say(
          t('newPuzzle'),
          button(t('playNew'), () => this.takeNewPuzzle()),
        ),
      isUnconfirmed && say(t('clockUnconfirmed')),
      isWaiting && (isSignedOut ? say(t('waitingForPlayer')) : say(t('waiting'), sendNow)),
      signedOutNotice(t, store, () => this.openPanel('sign-in')),
      isBanned ? say(t('banned')) : progress && isHidden(progress) && say(t('scoreHidden')),
      copyError && say(`${explain(t, copyError)} ${t('lastCopy')}`, retryButton(t, today)),
    ].map((shown) => shown || nothing);
  }

  private renderPanels(panel: Panel): unknown {
    const { progress } = this;
    if (panel !== 'none' || progress?.best || progress?.ownSolve) {
      const view = html`<slideboard-panels-view .panel=${panel} .isChosen=${!!this.chosenPanel} .progress=${progress}
        @open-panel=${({ detail }: CustomEvent<Panel>) => this.openPanel(detail)}></slideboard-panels-view>`;
      return lazy(PANELS_FILE, view);
    }
    // Fetched during play, so that the result is whole even if the network goes.
    return progress?.game.state === 'playing' ? lazy(PANELS_FILE) : nothing;
  }

  /** A game in progress comes first, then the site's choice, then the level that was played last. */
  private firstLevel(): Difficulty {
    const { storage } = this.store;
    const last = DIFFICULTIES.find(
      (level) => level === storage.get<{ difficulty: Difficulty }>('last').difficulty,
    );
    if (last && loadPlay(storage, last)?.game.state === 'playing') return last;
    return this.difficulty ?? last ?? 'normal';
  }

  /** Reads the game from storage each time, as another tab may have moved it on. */
  private readProgress(): Progress | undefined {
    const { storage } = this.store;
    const puzzle = this.todaysPuzzle;
    const saved = this.readSavedPlay(puzzle);
    const play = saved ?? (puzzle && { puzzle, game: new Game(puzzle), tries: 0 });
    return play && progressOf(storage, this.today.snapshot, this.widget.league, play, !!saved);
  }

  /** The saved game if it is today's, or in progress from whatever day, or was finished on this page. */
  private readSavedPlay(puzzle: DailyPuzzle | undefined): Play | undefined {
    const saved = loadPlay(this.store.storage, this.level);
    if (!saved) return undefined;
    const { id, endsAt } = saved.puzzle;
    const { state, scramble } = saved.game;
    // A server whose database was replaced has other tiles under the same id.
    if (puzzle?.id === id)
      return `${puzzle.tiles}` === `${scramble.tiles}` ? { ...saved, puzzle } : undefined;
    const isTodaysOffline = !puzzle && this.today.error && Date.parse(endsAt) > this.store.now();
    const staysUp = state === 'playing' || (state === 'finished' && this.shownPuzzles.has(id));
    return isTodaysOffline || staysUp ? saved : undefined;
  }

  private openPanel(panel: Panel): void {
    this.chosenPanel = panel;
  }

  private chooseLevel(difficulty: Difficulty): void {
    this.level = difficulty;
    this.store.storage.set('last', { difficulty });
    if (this.readProgress()?.game.state === 'playing') this.widget.focusOn('.board');
  }

  /** Gives false, and saves nothing, if `change` does. */
  private changeGame(change: (game: Game, now: number) => boolean): boolean {
    const progress = this.readProgress();
    if (!progress || !change(progress.game, Date.now())) return false;
    // The solve is safe before the game is marked as over.
    if (progress.game.solved) this.submit(progress);
    savePlay(this.store.storage, progress);
    return true;
  }

  private start(): void {
    const progress = this.readProgress();
    const now = Date.now();
    if (!progress?.game.start(now)) return;
    const { puzzle, tries, unconfirmedStart = now } = progress;
    const play = { ...progress, tries: tries + 1, unconfirmedStart };
    savePlay(this.store.storage, play);
    this.outbox.addStart(play);
    this.chosenPanel = undefined;
    this.chooseLevel(this.level);
    this.emit('slideboard-start', { puzzleId: puzzle.id, difficulty: puzzle.difficulty });
  }

  private undo(): void {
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
    removePlay(this.store.storage, this.level);
    this.widget.focusOn('.card button');
  }

  private submit({ puzzle: { id: puzzleId, difficulty }, game, best }: Progress): void {
    const t = this.words();
    const { moveCount } = game;
    const moves = toLetters(game.history);
    const { league } = this.widget;
    this.outbox.addSolve({ puzzleId, difficulty, moves, league, bestBefore: best?.moveCount });
    this.chosenPanel = undefined;
    this.widget.announce(`${t('congratulations')} ${t('moves')}: ${moveCount}.`);
    this.widget.focusOn('.card');
    // Once the game is saved, as a listener may leave the page.
    queueMicrotask(() =>
      this.emit('slideboard-solve', { puzzleId, difficulty, moves, moveCount, timeMs: game.elapsed(0) }),
    );
  }

  private onReceipt({ score }: Receipt): void {
    if (!score) return;
    const t = this.words();
    const progress = this.readProgress();
    const ranks = progress?.puzzle.id === score.puzzleId ? describeRanks(t, progress) : [];
    const places = ranks.map(({ label, text }) => (label ? `${label}: ${text}` : text)).join('. ');
    this.widget.announce(
      `${t('congratulations')} ${t('moves')}: ${score.moveCount}. ${t('points')}: ${score.points}. ${places}`,
    );
    this.emit('slideboard-score', score);
  }
}

define('slideboard-daily-view', DailyView);

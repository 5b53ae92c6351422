import { html, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { getChallenge } from '../../shared/client/calls/challenges.ts';
import { getDailyPuzzle, getPuzzle } from '../../shared/client/calls/puzzles.ts';
import type { ApiError } from '../../shared/client/error.ts';
import { getOwnSolve } from '../../shared/client/own-solve.ts';
import type { DailyPuzzle } from '../../shared/contract/puzzles.ts';
import type { OwnSolve } from '../../shared/contract/scores.ts';
import { addDays } from '../../shared/daily/dates.ts';
import { solvedBoard } from '../../shared/engine/board.ts';
import { Game } from '../../shared/engine/game.ts';
import { fromLetters, type Move, toLetters } from '../../shared/engine/move.ts';
import { splits } from '../../shared/engine/splits.ts';
import { boardView, coveredBoard } from '../board/board.ts';
import { Guidance } from '../board/guidance.ts';
import { gameClock, meter } from '../board/meter.ts';
import { button } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { Load } from '../core/load.ts';
import { now } from '../core/now.ts';
import { statusBox } from '../core/status.ts';
import { View } from '../core/view.ts';
import { startButton } from '../daily/cards.ts';
import { Outbox } from '../daily/outbox.ts';
import type { Progress } from '../daily/progress.ts';
import { Befriending } from '../friends/befriending.ts';
import { loadPastGame, savePastGame } from './past-games.ts';
import resultStyles from './result.css';
import type { SharedSolve } from './share.ts';
import '../friends/both-solves.ts';
import { beatThem, duelStrings, renderHeadToHead, renderPace, whoWon } from '../friends/duel.ts';
import styles from '../friends/friends.css';
import { findUnsentSolve, loadReceipt } from '../store/plays.ts';

interface Past {
  puzzle: DailyPuzzle;
  challenge?: Progress['challenge'];
  /** The player's ranked solve, if they played on the day. */
  ranked?: OwnSolve | undefined;
}

/** A puzzle whose day is over, played unranked: against a shared result, or to mend a streak. Fires `close`. */
class PastPuzzleView extends View {
  static override styles = [styles, resultStyles];

  @property({ attribute: false }) code?: string;
  /** Without a challenge's code, the missed day. */
  @property({ attribute: false }) date?: string;
  @state() private isWatching = false;

  private readonly past = new Load(this, {
    args: () => [this.code, this.date],
    fetch: () => this.fetchPast(),
    revision: () => this.store.hostToken,
  });
  private readonly outbox = new Outbox(this, undefined, true);
  private readonly befriending = new Befriending(this, () => this.past.value?.challenge);
  private readonly guidance = new Guidance(this);

  protected override render(): unknown {
    const t = this.words(duelStrings);
    const { value: past } = this.past;
    if (!past) return statusBox(t, this.past);
    const game = this.readGame(past.puzzle);
    const moves = game.solved ? game.history : past.ranked && fromLetters(past.ranked.moves);
    return [
      moves ? this.renderOutcome(past, moves, game) : this.renderGame(past, game),
      this.widget.edition?.renderNotes({ puzzle: past.puzzle, isSolved: !!moves }),
    ];
  }

  /** The tap that offered to mend a day was its Start. */
  protected override updated(): void {
    const { value: past } = this.past;
    if (past && !past.challenge && this.readGame(past.puzzle).state === 'ready') this.start();
  }

  private renderGame({ puzzle, challenge }: Past, game: Game): unknown {
    const t = this.words(duelStrings);
    const card =
      challenge &&
      html`<h3>${beatThem(t, challenge)}</h3><p class="quiet">${t('lateChallenge')}</p>${startButton(t, () => this.start())}`;
    const undo = (): boolean => this.change((played) => played.undo(now()));
    const onMove = (move: Move): boolean => this.change((played) => played.move(move, now()));
    const { board, state, canUndo } = game;
    const { marks, isWanted } = this.guidance;
    const isPlaying = state === 'playing';
    const actions = isPlaying
      ? [
          button(t('undo'), undo, { disabled: !canUndo, repeats: true }),
          button(t('helpMe'), () => this.guidance.choose(true)),
          this.widget.picture?.renderAids(t),
        ]
      : this.renderToday('');
    return html`${meter(t, game.moveCount, gameClock(game), [t('par'), puzzle.par])}
      ${isPlaying ? boardView({ board, marks, onMove, onUndo: undo }) : coveredBoard(puzzle, card)}
      ${isPlaying && challenge ? renderPace(t, challenge, game) : ''}
      ${isPlaying && isWanted ? this.guidance.render({ board, onMove, onUndo: undo }) : ''}
      ${marks ? '' : html`<div class="actions" part="actions">${actions}</div>`}`;
  }

  private renderToday(kind: string): TemplateResult {
    return button(this.words(duelStrings)('toToday'), () => this.notify('close'), { kind });
  }

  private renderOutcome({ puzzle, challenge, ranked }: Past, moves: readonly Move[], game: Game): unknown {
    const t = this.words(duelStrings);
    const board = boardView({ board: solvedBoard(puzzle), won: true });
    if (!challenge)
      return html`${board}<div class="outcome" tabindex="-1">
        <h3>${t('congratulations')}</h3><p role="status">${this.describeDelivery(puzzle)}</p>
        <div class="actions">${this.renderToday('primary')}</div></div>`;
    const toggle = (): void => {
      this.isWatching = !this.isWatching;
    };
    const isClosed = Date.parse(puzzle.closesAt) <= this.store.now();
    const best = game.solved ? undefined : ranked;
    const mine: SharedSolve = {
      moveCount: moves.length,
      timeMs: best ? (best.timeMs ?? undefined) : game.elapsed(0),
      splits: splits(puzzle, moves),
      best,
      isUnranked: !best,
    };
    const both = html`<slideboard-both-solves .challenge=${challenge} .own=${{ board: puzzle, moves }}></slideboard-both-solves>`;
    const watch = button(t(this.isWatching ? 'goBack' : 'watchBoth'), toggle, { kind: 'link' });
    const story = html`<h3>${whoWon(t, challenge, moves.length)}</h3>${renderHeadToHead(t, challenge, mine)}
      ${this.befriending.renderNote(challenge)}
      <slideboard-share .progress=${{ puzzle, challenge, isSolved: true }} .headline=${mine}
        .next=${this.befriending.renderButton(challenge)}></slideboard-share>`;
    return html`${this.isWatching ? both : board}<div class="outcome" tabindex="-1">
      ${this.isWatching ? '' : story}<div class="row links">${isClosed ? watch : ''}${this.renderToday('link')}</div>
    </div>`;
  }

  private describeDelivery({ id }: DailyPuzzle): string {
    const t = this.words(duelStrings);
    const { storage } = this.store;
    const unsent = findUnsentSolve(storage, id);
    if (unsent) return t(unsent.waited ? 'waiting' : 'sending');
    return t(loadReceipt(storage, { id, difficulty: 'archive' })?.finish ? 'keepsStreak' : 'closed');
  }

  private async fetchPast(): Promise<Past> {
    const { store, code, date } = this;
    if (!code)
      return {
        puzzle: await getDailyPuzzle(store, { date, difficulty: 'easy', edition: store.edition?.id }),
      };
    const challenge = { code, ...(await getChallenge(store, code)) };
    const { id } = challenge.puzzle;
    const findRanked = (): Promise<OwnSolve | undefined> =>
      store
        .call(getOwnSolve, id)
        .catch((error: ApiError) => (error.temporary ? Promise.reject(error) : undefined));
    const [puzzle, ranked] = await Promise.all([getPuzzle(store, id), store.player && findRanked()]);
    return { puzzle, challenge, ranked };
  }

  private readGame(puzzle: DailyPuzzle): Game {
    return loadPastGame(this.store.storage, puzzle.id) ?? new Game(puzzle);
  }

  private start(): void {
    this.store.storage.begin();
    this.change((game) => game.start(now()));
    this.widget.focusOn('.board');
  }

  private change(play: (game: Game) => boolean): boolean {
    const { store } = this;
    const { puzzle } = this.past.value ?? {};
    const game = puzzle && this.readGame(puzzle);
    if (!game || !play(game)) return false;
    const today = store.today.snapshot?.puzzles[0]?.date ?? puzzle.date;
    // Only yesterday's counts for a streak.
    if (game.solved && puzzle.date >= addDays(today, -1))
      this.outbox.addSolve({
        puzzleId: puzzle.id,
        difficulty: 'archive',
        moves: toLetters(game.history),
        helped: true,
      });
    savePastGame(store.storage, puzzle.id, game);
    if (game.solved) this.widget.focusOn('.outcome');
    return true;
  }
}

define('slideboard-past-puzzle', PastPuzzleView);

import { html, type TemplateResult } from 'lit';
import type { Board } from '../../shared/engine/board.ts';
import type { Move } from '../../shared/engine/move.ts';
import { makeMoves } from '../../shared/engine/notation.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import { review } from '../../shared/solver/review.ts';
import { type Solution, solveAsync } from '../../shared/solver/solve.ts';
import { finishInSlices } from '../../shared/solver/work.ts';
import { inWords, renderMoveList } from '../coach/move-list.ts';
import type { Lesson } from '../coach/offer.ts';
import { Thought } from '../coach/thought.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Actions } from '../core/forms.ts';
import { Playback } from '../replay/playback.ts';
import { coach as strings } from '../strings/en/coach.ts';

/** Some seconds on a phone. Nearly every 4×4 board needs far less. */
const MAX_NODES = 100_000_000;

interface Shown {
  playback: Playback;
  ledAway: boolean[];
  summary(): string;
}

async function solveWithin(board: Board, signal: AbortSignal): Promise<Solution> {
  const found = await solveAsync(board, { maxNodes: MAX_NODES, signal });
  if (!found.ok) throw new RangeError(found.error.detail);
  return found.value;
}

/** Hints, solutions and reviews. The solver runs in slices, as a host's policy may forbid a Web Worker. */
export default class Coach {
  /** The next move from each position on the latest solution, so that hints which are followed agree. */
  private readonly plan = new Map<string, Move>();
  private readonly planning: Thought<void>;
  private readonly teaching: Thought<Shown>;
  private readonly actions: Actions;
  private playback: Playback | undefined;

  constructor(private readonly host: SlideboardElement) {
    this.planning = new Thought(host);
    this.teaching = new Thought(host);
    this.actions = new Actions(host);
  }

  /** The tile to slide next, and what to say. While it is being worked out, only the words. */
  hint(board: Board): { tile?: number | undefined; text: string } {
    const t = this.host.words(strings);
    const move = this.plan.get(`${board.width}:${board.tiles}`);
    if (move)
      return {
        tile: Puzzle.from(board).tileFor(move),
        text: t('hintIs', { move: inWords(this.host, board, [move]).join() }),
      };
    this.planning.get(`${board.tiles}`, async (signal) =>
      this.keepPlan(board, (await solveWithin(board, signal)).moves),
    );
    return { text: t('thinking') };
  }

  renderLesson({ board, moves }: Lesson): TemplateResult {
    const { host, actions } = this;
    const t = host.words(strings);
    const shown = this.teaching.get(`${board.tiles}/${moves}`, (signal) =>
      moves ? this.review(board, moves, signal) : this.demonstrate(board, signal),
    );
    if (!shown) return html`<div class="status"><p role="status">${t('thinking')}</p></div>`;
    const { playback, ledAway, summary } = shown;
    this.playback = playback;
    return html`<p role="status">${summary()}</p>
      ${playback.render()}${renderMoveList(host, playback, ledAway)}
      <div class="actions">
        ${actions.renderCopy('moves', makeMoves(playback.moves, 'tile'), t('copyTile'))}
        ${actions.renderCopy('moves', makeMoves(playback.moves, 'blank'), t('copyBlank'))}
      </div>
      ${actions.renderOutcome('moves')}`;
  }

  stop(): void {
    this.planning.stop();
    this.teaching.stop();
    this.playback?.pause();
  }

  private keepPlan(board: Board, moves: Move[]): void {
    const puzzle = Puzzle.from(board);
    this.plan.clear();
    for (const move of moves) {
      this.plan.set(`${puzzle.width}:${puzzle.tiles}`, move);
      puzzle.move(move);
    }
  }

  private async demonstrate(board: Board, signal: AbortSignal): Promise<Shown> {
    const { moves, optimal } = await solveWithin(board, signal);
    const playback = new Playback(this.host, board, moves);
    if (!matchMedia('(prefers-reduced-motion: reduce)').matches) playback.play();
    const summary = (): string =>
      this.host.words(strings)(optimal ? 'shortest' : 'notShortest', { moves: moves.length });
    return { playback, ledAway: [], summary };
  }

  private async review(board: Board, moves: readonly Move[], signal: AbortSignal): Promise<Shown> {
    const ledAway = await finishInSlices(review(board, moves, MAX_NODES * 3), { signal });
    const count = ledAway.filter(Boolean).length;
    const summary = (): string => {
      const t = this.host.words(strings);
      if (ledAway.length < moves.length) return t('reviewPartial', { count: ledAway.length });
      return count > 0 ? t('reviewSummary', { count, best: moves.length - 2 * count }) : t('reviewPerfect');
    };
    return { playback: new Playback(this.host, board, moves), ledAway, summary };
  }
}

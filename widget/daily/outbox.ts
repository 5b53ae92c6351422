import type { ReactiveController } from 'lit';
import { finishPuzzle, startPuzzle, submitScore } from '../../shared/client/calls/daily.ts';
import type { ApiError } from '../../shared/client/error.ts';
import { deliverSolve, isFinalRefusal } from '../../shared/client/submission.ts';
import { Alarm } from '../core/alarm.ts';
import { Listener } from '../core/listener.ts';
import { now } from '../core/now.ts';
import type { View } from '../core/view.ts';
import {
  loadPlay,
  loadUnsentSolves,
  type Play,
  type Receipt,
  SLOTS,
  type Solve,
  savePlay,
  saveReceipt,
  saveUnsentSolve,
  slotOf,
} from '../store/plays.ts';

const FIRST_PAUSE_MS = 2000;
const MAX_PAUSE_MS = 60_000;
/** A start that is sent within this of its press is not worth calling late. */
const PROMPT_MS = 1000;

/** Gets starts and solves to the server, in that order. Each stays in storage until the server has answered it. */
export class Outbox implements ReactiveController {
  /** No request goes out before this instant, as the server asked. */
  quietUntil = 0;
  /** Set while something waits after a failure. */
  private retryAt: number | undefined;
  private pause = FIRST_PAUSE_MS;
  private isSending = false;
  /** The puzzles that were started on this page. */
  private readonly startedHere = new Set<string>();
  /** Start was pressed with a token. If the server refuses that token, a new player is made. */
  private mayReplacePlayer = false;
  /** Who played when it last looked. A solve that waits for a sign-in goes out once that changes. */
  private sender: string | undefined;

  constructor(
    private readonly host: View,
    private readonly onReceipt?: (receipt: Receipt) => void,
    /** Sends only solves of past puzzles. Today's are left to the daily tag, which must fire their scores. */
    private readonly isForArchive?: boolean,
  ) {
    host.addController(this);
    const flush = (): Promise<void> => this.flush();
    new Alarm(host, () => this.retryAt, flush);
    new Listener(host, window, 'online', flush);
  }

  /** An attempt to send has failed, and another is planned. */
  get isHeldUp(): boolean {
    return this.retryAt !== undefined;
  }

  get hasWaitingSolve(): boolean {
    return loadUnsentSolves(this.host.store.storage).some(([, solve]) => solve.waited);
  }

  hostDisconnected(): void {
    this.sender = undefined;
  }

  hostUpdated(): void {
    const { token, signedOutName } = this.host.store;
    const sender = `${token} ${signedOutName}`;
    if (sender !== this.sender) this.flush();
    this.sender = sender;
  }

  /** For a play that has been saved with its `unconfirmedStart`. Start alone may replace a player who was signed out. */
  addStart({ puzzle }: Play): void {
    const { store } = this.host;
    this.mayReplacePlayer = !!store.player;
    store.startAnew();
    this.startedHere.add(puzzle.id);
    this.flush();
  }

  addSolve(solve: Solve): void {
    saveUnsentSolve(this.host.store.storage, solve);
    this.flush();
  }

  async flush(): Promise<void> {
    if (this.isSending) return;
    this.isSending = true;
    try {
      // What was added in this same turn, such as the game that a solve ends, is saved first.
      await undefined;
      for (let send = this.nextJob(); send; send = this.nextJob()) {
        if (now() < this.quietUntil) return this.planRetry();
        await send();
      }
      this.retryAt = undefined;
      this.pause = FIRST_PAUSE_MS;
    } catch (error) {
      this.quietUntil = now() + ((error as ApiError).retryAfter ?? 0) * 1000;
      this.planRetry();
    } finally {
      this.isSending = false;
      this.host.requestUpdate();
    }
  }

  /** A job rejects if what it sends must wait. */
  private nextJob(): (() => Promise<void>) | undefined {
    const { storage, today } = this.host.store;
    const unconfirmed = SLOTS.map((slot) => loadPlay(storage, slot, today.snapshot?.clockOffset)).find(
      // The time of a game that ended on an earlier visit would include all the wait since, so it goes untimed.
      (play) =>
        play?.unconfirmedStart && (play.game.state === 'playing' || this.startedHere.has(play.puzzle.id)),
    );
    if (unconfirmed && !this.isForArchive) return () => this.sendStart(unconfirmed);
    const unsent = loadUnsentSolves(storage).find(
      ([, solve]) => !this.isForArchive || solve.difficulty === 'archive',
    );
    return unsent && (() => this.sendSolve(...unsent));
  }

  private planRetry(): void {
    const { storage } = this.host.store;
    for (const [key, solve] of loadUnsentSolves(storage)) storage.set(key, { ...solve, waited: true });
    this.retryAt = this.quietUntil > now() ? this.quietUntil : now() + this.pause;
    this.pause = Math.min(this.pause * 2, MAX_PAUSE_MS);
  }

  private async sendStart({ puzzle, unconfirmedStart = 0 }: Play): Promise<void> {
    const { store } = this.host;
    try {
      await store.ensurePlayer();
      // Without `lateMs`, a retry would give the player a time that they did not earn.
      const lateMs = now() - unconfirmedStart;
      await store.call(startPuzzle, puzzle.id, lateMs > PROMPT_MS ? { lateMs } : {});
    } catch (error) {
      if ((error as ApiError).status === 401 && this.mayReplacePlayer) {
        // This start stays the next job, which then makes the new player.
        this.mayReplacePlayer = false;
        return store.startAnew();
      }
      if (!isFinalRefusal(error)) throw error;
    }
    this.mayReplacePlayer = false;
    const play = loadPlay(store.storage, slotOf(puzzle));
    if (play?.puzzle.id === puzzle.id) savePlay(store.storage, { ...play, unconfirmedStart: undefined });
  }

  private async sendSolve(key: string, saved: Partial<Solve>): Promise<void> {
    const { store } = this.host;
    if (!saved.puzzleId || !saved.moves) return store.storage.remove(key);
    const receipt = saved as Receipt;
    try {
      await store.ensurePlayer();
      const calls: Parameters<typeof deliverSolve>[0] = {
        submitScore: (id, body) => store.call(submitScore, id, body),
        finishPuzzle: (id, body) => store.call(finishPuzzle, id, body),
      };
      Object.assign(receipt, await deliverSolve(calls, receipt));
      if (receipt.score) store.applyScore(receipt.score);
      else store.refreshAllTabs();
    } catch (error) {
      if (!isFinalRefusal(error)) throw error;
      receipt.refusal = error.code;
    }
    saveReceipt(store.storage, receipt);
    store.storage.remove(key);
    this.onReceipt?.(receipt);
  }
}

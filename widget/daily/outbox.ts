import type { ReactiveController } from 'lit';
import { startPuzzle, submitScore } from '../../shared/client/calls/daily.ts';
import type { ApiError } from '../../shared/client/error.ts';
import type { SlideboardElement } from '../core/element.ts';
import type { Solve, Verdict } from './saved.ts';

const FIRST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 60_000;
/** A start that reached the server much later than the player's would give them a time that they did not earn. */
const START_ATTEMPTS = 3;

/** Gets starts and solves to the server. A solve stays in storage until the server has answered it. */
export class Outbox implements ReactiveController {
  /** No request goes out before this instant, as the server asked. */
  quietUntil = 0;
  private sending = false;
  private starting: Promise<unknown> | undefined;
  private pause = FIRST_PAUSE_MS;
  private cancelRetry: (() => void) | undefined;

  constructor(
    private readonly host: SlideboardElement,
    private readonly onVerdict: (verdict: Verdict) => void,
  ) {
    host.addController(this);
  }

  get solves(): [key: string, solve: Partial<Solve>][] {
    const { store } = this.host.server;
    return store.keys('solve:').map((key) => [key, store.get<Solve>(key)]);
  }

  hostConnected(): void {
    addEventListener('online', this.flush, { signal: this.host.signal });
    // A framework may set `api` just after it adds the element.
    this.host.later(0, this.flush);
  }

  start(puzzleId: string, attempt: number = 1): void {
    const { server } = this.host;
    this.starting = server
      .asPlayer(() => startPuzzle(server, puzzleId))
      .catch(({ temporary, retryAfter }: ApiError) => {
        if (!temporary || retryAfter || attempt === START_ATTEMPTS) return;
        this.host.later(FIRST_PAUSE_MS, () => this.solves.length || this.start(puzzleId, attempt + 1));
      });
  }

  add(solve: Solve): void {
    this.host.server.store.set(`solve:${Date.now()}:${solve.puzzleId}`, solve);
    this.flush();
  }

  /** Sends what waits, oldest first. */
  readonly flush = async (): Promise<void> => {
    if (this.sending) return;
    this.cancelRetry?.();
    this.sending = true;
    await this.starting;
    let next = this.solves[0];
    while (next && Date.now() >= this.quietUntil && (await this.send(...next))) next = this.solves[0];
    this.sending = false;
    if (next) {
      for (const [key, solve] of this.solves) this.host.server.store.set(key, { ...solve, waited: true });
      const quiet = this.quietUntil - Date.now();
      this.cancelRetry = this.host.later(quiet > 0 ? quiet + 20 : this.pause, this.flush);
    }
    this.pause = next ? Math.min(this.pause * 2, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
  };

  /** Gives false if the solve must wait. */
  private async send(key: string, saved: Partial<Solve>): Promise<boolean> {
    const { server } = this.host;
    const verdict = saved as Verdict;
    const { puzzleId, moves, difficulty, league } = verdict;
    if (puzzleId && moves) {
      try {
        verdict.score = await server.asPlayer(() => submitScore(server, puzzleId, { moves, league }));
      } catch (error) {
        const { temporary, retryAfter = 0, code, status } = error as ApiError;
        this.quietUntil = Date.now() + retryAfter * 1000;
        if (temporary || status === 401) return false;
        // A site's mistake in its league must not cost the player their solve.
        if (league && status < 409) return this.send(key, { ...saved, league: undefined });
        verdict.refusal = code;
      }
      server.store.set(`result:${difficulty}`, verdict);
      this.onVerdict(verdict);
    }
    server.store.set(key);
    return true;
  }
}

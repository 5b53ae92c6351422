import { retryWithoutLeague } from '../../shared/client/submission.ts';
import type { Score } from '../../shared/contract/scores.ts';
import type { Today } from '../../shared/contract/today.ts';
import { saveClock } from '../core/now.ts';
import { explainsScore, isSnapshot, type Snapshot, withScore, withToday } from './snapshot.ts';
import type { BrowserStorage } from './storage.ts';

/** A league's id, or undefined for a request that names none. */
type Scope = string | undefined;

/** The store's snapshot of today: fetching it once for all tags, and keeping it for other tabs and for use offline. */
export class TodayCache {
  /** The server's time in its latest answer to this page, unless the device has slept or its clock was set since. */
  answeredAt: number | undefined;
  private kept: Snapshot | undefined;
  /** The requests that the snapshot already answers. */
  private readonly fresh = new Set<Scope>();
  private readonly underWay = new Map<Scope, Promise<void>>();
  /** Counts the moments at which a reply that was on its way became too old to use. */
  private cancellations = 0;

  constructor(
    private readonly storage: BrowserStorage,
    private readonly request: (league: Scope) => Promise<Today>,
    private readonly playerId: () => string | undefined,
    private readonly onChange: () => void,
  ) {}

  /** What it holds about any player but the present one is left out. */
  get snapshot(): Snapshot | undefined {
    const { kept } = this;
    return kept?.player && kept.player.id !== this.playerId() ? { ...kept, player: null, places: [] } : kept;
  }

  /** Until the server has answered, the device's clock is the best guess at its time. */
  get clockOffset(): number {
    return this.kept?.clockOffset ?? -saveClock().skew;
  }

  /** Resolves once the snapshot is fresh for this league. Any league's answer also serves a tag that has none. */
  load(league: Scope, isRetry: boolean = false): Promise<void> {
    if (league ? this.fresh.has(league) : this.fresh.size > 0) return Promise.resolve();
    const underWay = league ? this.underWay.get(league) : [...this.underWay.values()][0];
    if (underWay && !isRetry) return underWay;
    const loading = this.fetch(league).finally(() => {
      if (this.underWay.get(league) === loading) this.underWay.delete(league);
    });
    this.underWay.set(league, loading);
    return loading;
  }

  /** Makes the next `load` ask the server. */
  expire(): void {
    this.fresh.clear();
    this.cancelRequests();
  }

  /** Takes what another tab, or an earlier visit, has stored. */
  readStored(): void {
    const stored = this.storage.get<Snapshot>('today');
    if (isSnapshot(stored)) this.kept = stored;
  }

  update(change: (snapshot: Snapshot) => Snapshot): void {
    const { snapshot } = this;
    if (snapshot) this.keep(change(snapshot));
  }

  /** For the reply to a write. A request that was sent before it may not know of it. */
  applyWrite(change: (snapshot: Snapshot) => Snapshot): void {
    this.cancelRequests();
    this.update(change);
  }

  applyScore(score: Score): void {
    const { snapshot } = this;
    // An improvement also counts in the player's other leagues, of which the score says nothing.
    const isEnough = snapshot?.player && explainsScore(snapshot, score);
    for (const league of this.fresh) {
      if (!isEnough || (league && league !== score.league?.id)) this.fresh.delete(league);
    }
    this.applyWrite((before) => withScore(before, score));
  }

  private cancelRequests(): void {
    this.cancellations++;
    this.underWay.clear();
  }

  private async fetch(league: Scope): Promise<void> {
    const { cancellations } = this;
    const [answer] = await Promise.allSettled([retryWithoutLeague(league, this.request)]);
    if (cancellations !== this.cancellations) return this.load(league);
    if (answer.status === 'rejected') throw answer.reason;
    this.keep(withToday(this.snapshot, answer.value, league));
    this.answeredAt = Date.parse(answer.value.now);
    this.fresh.add(league);
  }

  /** For someone who has not played, nothing is written to the browser. */
  private keep(snapshot: Snapshot): void {
    this.kept = snapshot;
    if (snapshot.player) this.storage.set('today', snapshot);
    this.onChange();
  }
}

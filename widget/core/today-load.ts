import type { Snapshot } from '../store/snapshot.ts';
import { Alarm } from './alarm.ts';
import { Load } from './load.ts';
import type { View } from './view.ts';

/** While the last copy stands in for the server's answer, it asks again this often. */
const RETRY_MS = 20_000;

/** Keeps the store's snapshot of today fresh, for a view that shows some of it. */
export class TodayLoad extends Load<[league: string | undefined], true> {
  /** With `isNeeded`, it asks only while that holds. */
  constructor(
    private readonly view: View,
    isNeeded: () => boolean = () => true,
  ) {
    super(view, {
      args: () => (isNeeded() ? [view.widget.league] : undefined),
      fetch: ([league], isRetry) => view.store.today.load(league, isRetry).then(() => true),
      revision: () => view.store.revision,
    });
    const refresh = (): void => {
      if (document.hidden) return;
      if (this.error) this.reload();
      else view.store.refresh();
    };
    new Alarm(view, () => this.staleAt, refresh);
  }

  /** Undefined until the server has answered, or has failed to. After a failure, it is the last copy. */
  get snapshot(): Snapshot | undefined {
    return this.value || this.error ? this.view.store.today.snapshot : undefined;
  }

  /** The tag's league: undefined if it has none or until that is known, and with a null name if it does not exist. */
  get league(): Snapshot['leagues'][number] | undefined {
    return this.snapshot?.leagues.find(({ id }) => id === this.view.widget.league);
  }

  private get staleAt(): number | undefined {
    const { snapshot } = this;
    if (!snapshot || this.isPending) return undefined;
    return this.error ? this.retryAt + RETRY_MS : this.view.store.localTime(snapshot.endsAt);
  }
}

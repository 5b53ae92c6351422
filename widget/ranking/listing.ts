import { getRanking } from '../../shared/client/calls/rankings.ts';
import type { Connection } from '../../shared/client/connection.ts';
import type { Entry, Page, Period, RankingQuery } from '../../shared/contract/rankings.ts';

/** The top of a ranking, as far down as it has been read, and the player's own entry wherever it is. */
export class Listing {
  private constructor(
    private page: Page,
    readonly me: Entry | undefined,
    private readonly fetch: (query: RankingQuery) => Promise<Page>,
  ) {}

  /**
   * A page around the player is never stale, and is the top itself if they are near it. So someone who has
   * just solved never looks for themselves in vain on a first page that is a few seconds old.
   */
  static async open(
    to: Connection,
    period: Period,
    query: RankingQuery,
    size: number,
    player?: string,
  ): Promise<Listing> {
    const fetch = (more: RankingQuery): Promise<Page> =>
      getRanking(to, period, { ...query, limit: size * 2, ...more });
    const around = await fetch({ around: player });
    return new Listing(around.first ? around : await fetch({}), around.me ?? undefined, fetch);
  }

  get entries(): Entry[] {
    return this.page.entries;
  }

  /** The puzzle or period. */
  get ranking(): string {
    return this.page.ranking;
  }

  get total(): number {
    return this.page.total;
  }

  hasMoreThan(count: number): boolean {
    return this.entries.length > count || this.page.next !== null;
  }

  async readUpTo(count: number): Promise<void> {
    const { entries, next: cursor } = this.page;
    if (entries.length >= count || !cursor) return;
    const page = await this.fetch({ cursor });
    this.page = { ...page, entries: [...entries, ...page.entries] };
  }
}

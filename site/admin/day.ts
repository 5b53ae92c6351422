import { html, type TemplateResult } from 'lit';
import type { Usage } from '../../shared/contract/admin.ts';
import { Load } from '../../widget/core/load.ts';
import { type OpenPlayer, onSubmit, renderStatus } from './controls.ts';
import { Leaders } from './leaders.ts';
import { RepeatedLists } from './repeats.ts';
import type { Session } from './session.ts';
import { renderCounts, renderShares } from './usage.ts';

/** One day: its counts, its leaders, the move lists that were sent twice, and its share of the free plan. */
export class Day {
  /** The last answer for any day. Its storage forecast holds for all of them. */
  latest: Usage | undefined;
  private date = '';
  /** The answer that signing in fetched, until the load has taken it. Counting a day reads many rows. */
  private unshown: Usage | undefined;
  private readonly usage: Load<[string], Usage>;
  private readonly leaders: Leaders;
  private readonly repeats: RepeatedLists;

  constructor(
    private readonly session: Session,
    openPlayer: OpenPlayer,
    isShown: () => boolean,
  ) {
    const shownDate = (): string | undefined => (isShown() ? this.date : undefined);
    this.usage = new Load(session.host, {
      args: () => (this.date ? [this.date] : undefined),
      fetch: async ([date]) => {
        const { unshown } = this;
        this.unshown = undefined;
        this.latest = unshown ?? (await session.get<Usage>('/usage', { date }));
        return this.latest;
      },
    });
    this.leaders = new Leaders(session, openPlayer, shownDate);
    this.repeats = new RepeatedLists(session, openPlayer, shownDate);
  }

  /** Only the server knows which day it is. This throws if the token is wrong. */
  async showToday(): Promise<void> {
    this.unshown = await this.session.get<Usage>('/usage');
    this.date = this.unshown.date;
    this.recount();
  }

  recount(): void {
    this.usage.reload();
  }

  render(): TemplateResult {
    const usage = this.usage.error ? undefined : this.usage.value;
    const show = onSubmit(({ date = '' }) => {
      this.date = date;
      this.recount();
      this.session.refresh();
    });
    return html`<section class="card day">
        <div>
          <h2>The day</h2>
          <form class="row" @submit=${show}>
            <input class="grow" type="date" name="date" aria-label="Date" max="9999-12-31" required .value=${this.date}><button>Show</button>
          </form>
        </div>
        <div>${usage ? renderCounts(usage) : renderStatus(this.usage)}</div>
      </section>
      ${this.leaders.render()}
      ${this.repeats.render()}
      ${usage && renderShares(usage)}`;
  }
}

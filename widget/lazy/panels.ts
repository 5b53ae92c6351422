import { html, type TemplateResult } from 'lit';
import { AccountView } from '../account/account.ts';
import type { SlideboardElement } from '../core/element.ts';
import { remarksOn } from '../daily/remarks.ts';
import type { Play, Verdict } from '../daily/saved.ts';
import { Sharing } from '../daily/share.ts';
import { LeaguesView } from '../leagues/leagues.ts';
import { RankingsView } from '../ranking/rankings.ts';
import { StatisticsView } from '../statistics/statistics.ts';

/** What is open under the daily game. */
export type Panel = 'rankings' | 'account' | 'sign-in' | 'none';

export interface PanelProps {
  panel: Panel;
  play: Play | undefined;
  /** The server's answer to the solve on the board. */
  verdict: Partial<Verdict>;
  /** The player asked for this panel just now, so it should come into view. */
  asked: boolean;
  open(panel: Panel): void;
}

/** Everything under the daily game: the result, the rankings and the player's account. */
export default class Panels {
  private readonly account: AccountView;
  private readonly leagues: LeaguesView;
  private readonly rankings: RankingsView;
  private readonly statistics: StatisticsView;
  private readonly sharing: Sharing;

  constructor(private readonly host: SlideboardElement) {
    this.account = new AccountView(host);
    this.leagues = new LeaguesView(host, this.account);
    this.rankings = new RankingsView(host);
    this.statistics = new StatisticsView(host);
    this.sharing = new Sharing(host);
  }

  render(props: PanelProps): unknown {
    const { host, account } = this;
    const { panel, asked, open } = props;
    if (asked) host.focusOn(panel === 'sign-in' ? 'input[name=code]' : 'section h3', false);
    if (panel === 'account')
      return account.render(
        () => host.focusOn('.account h3', false),
        this.leagues.render(),
        this.leagues.created,
      );
    if (panel === 'rankings') return this.renderRankings(props);
    // In a league, someone who has solved today's puzzle elsewhere can now join with that solve.
    return html`<section>${account.renderSignIn(() => open(host.option('league') ? 'rankings' : 'account'))}</section>`;
  }

  private renderRankings({ play, verdict }: PanelProps): TemplateResult {
    const { host, account } = this;
    const { player } = host.server;
    const { score } = verdict;
    const { difficulty, date } = play?.puzzle ?? {};
    return html`${play && remarksOn(host, play, verdict).map((remark) => html`<p class="quiet remark">${remark}</p>`)}
      ${play?.game.solved ? this.sharing.render(play, score) : ''}
      <section class="ranking" aria-label=${host.words()('rankings')}>
        <h3 tabindex="-1">${host.words()('rankings')}</h3>
        ${this.rankings.render({ difficulty, date, score })}
      </section>
      ${play && player && this.statistics.render(play.puzzle, player.id, score)}
      ${score && player ? html`<section>${account.renderName(player)}${account.renderReminder()}</section>` : ''}`;
  }
}

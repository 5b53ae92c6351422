import { html, type TemplateResult } from 'lit';
import { AccountView } from '../account/account.ts';
import type { SlideboardElement } from '../core/element.ts';
import { remarksOn } from '../daily/remarks.ts';
import type { Play, Verdict } from '../daily/saved.ts';
import { RankingView } from '../ranking/ranking.ts';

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
  private readonly ranking: RankingView;

  constructor(private readonly host: SlideboardElement) {
    this.account = new AccountView(host);
    this.ranking = new RankingView(host);
  }

  render(props: PanelProps): unknown {
    const { panel, asked, open } = props;
    if (asked) this.host.focusOn(panel === 'sign-in' ? 'input[name=code]' : 'section h3', false);
    if (panel === 'account') return this.account.render(() => this.host.focusOn('.account h3', false));
    if (panel === 'rankings') return this.renderRankings(props);
    return this.account.renderSignIn(() => open('account'));
  }

  private renderRankings({ play, verdict }: PanelProps): TemplateResult {
    const { host, account, ranking } = this;
    const t = host.words();
    const { player } = host.server;
    const { difficulty, date } = play?.puzzle ?? {};
    return html`${play && remarksOn(host, play, verdict).map((remark) => html`<p class="quiet remark">${remark}</p>`)}
      <section class="ranking" aria-label=${t('rankings')}>
        <h3 tabindex="-1">${t('rankings')}</h3>
        ${ranking.renderTabs()}
        ${ranking.render({ difficulty, date, version: JSON.stringify(verdict.score) })}
      </section>
      ${verdict.score && player ? html`<section>${account.renderName(player)}${account.renderReminder()}</section>` : ''}`;
  }
}

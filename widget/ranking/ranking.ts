import { html, nothing, type TemplateResult } from 'lit';
import type { Entry, Period, RankingQuery } from '../../shared/contract/rankings.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { button, choices, iconButton } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Remote } from '../core/remote.ts';
import { ranking as strings } from '../strings/en/ranking.ts';
import { Listing } from './listing.ts';
import styles from './ranking.css';

const PLAY = 'M9 7v10l8-5z';

const TABS = {
  daily: { period: 'daily', by: 'moves', measure: 'moves' },
  fastest: { period: 'daily', by: 'time', measure: 'time' },
  weekly: { period: 'weekly', by: undefined, measure: 'points' },
  monthly: { period: 'monthly', by: undefined, measure: 'points' },
  allTime: { period: 'all-time', by: undefined, measure: 'points' },
} as const satisfies Record<string, { period: Period; by: RankingQuery['by']; measure: string }>;

export type Tab = keyof typeof TABS;

interface RankingProps extends Pick<RankingQuery, 'difficulty' | 'date' | 'league'> {
  /** For a row whose solve may be watched, what opens it. */
  watch?(player: string, puzzle: string): (() => void) | undefined;
  /** Rows on a page. */
  size?: number;
  /** Changes when the ranking is known to have. */
  version?: string;
}

/** A ranking as a table, a page at a time, with the player's own row always in view. */
export class RankingView {
  private tab: Tab = 'daily';
  private page = 0;
  /** Changes whenever the rows are read afresh. */
  version = '';
  private watch: ((player: string) => (() => void) | undefined) | undefined;
  private readonly listing: Remote<Listing>;
  private readonly further: Remote<boolean>;

  constructor(private readonly host: SlideboardElement) {
    host.adopt(styles);
    this.listing = new Remote(host);
    this.further = new Remote(host);
  }

  renderTabs(): TemplateResult {
    const t = this.host.words(strings);
    return choices(
      t('rankingChoice'),
      Object.keys(TABS) as Tab[],
      this.tab,
      (tab) => t(tab),
      (tab) => {
        this.tab = tab;
        this.host.refresh();
      },
    );
  }

  render(
    { size = 10, version, difficulty, date, league, watch }: RankingProps,
    tab: Tab = this.tab,
  ): TemplateResult {
    const t = this.host.words(strings);
    const { server } = this.host;
    const { id, name } = server.player ?? {};
    const { period, by, measure } = TABS[tab];

    const query = { date, league, by, difficulty: by && difficulty };
    const key = JSON.stringify([server.api, period, query, size, id, name, version]);
    if (key !== this.version) this.page = 0;
    this.version = key;

    const listing = this.listing.get(key, () => Listing.open(server, period, query, size, id));
    const end = (this.page + 1) * size;
    if (!listing) return this.listing.renderBox();
    if (listing.entries.length === 0)
      return html`<div class="status"><p class="quiet">${t('nobodyYet')}</p></div>`;
    const ready =
      listing.entries.length >= end ||
      !listing.hasMoreThan(end) ||
      this.further.get(key + end, () => listing.readUpTo(end).then(() => true));

    this.watch = (player) => (by === 'moves' ? watch?.(player, listing.ranking) : undefined);
    const rows = listing.entries.slice(end - size, end);
    const { me } = listing;
    const apart = me && !rows.some((entry) => entry.player.id === id);
    return html`${
      ready
        ? html`<table part="ranking" aria-label=${t(tab)}>
          <thead><tr>
            <th scope="col" class="place">${t('rank')}</th>
            <th scope="col">${t('player')}</th>
            <th scope="col" class="value">${t(measure)}</th>
          </tr></thead>
          <tbody>
            ${rows.map((entry) => this.renderRow(entry.player.id === id && me ? me : entry, entry.player.id === id))}
            ${apart ? this.renderRow(me, true, 'apart') : ''}
          </tbody>
        </table>`
        : this.further.renderBox()
    }
      <div class="pager">
        <p class="quiet">${t('players', { total: listing.total })}</p>
        ${
          listing.hasMoreThan(size)
            ? [
                button(t('previous'), () => this.turn(-1), { disabled: this.page === 0 }),
                button(t('next'), () => this.turn(1), { disabled: !ready || !listing.hasMoreThan(end) }),
              ]
            : ''
        }
      </div>`;
  }

  private renderRow(
    { rank, player, moveCount, timeMs, points, perfect }: Entry,
    mine: boolean,
    kind: string = '',
  ): TemplateResult {
    const { locale } = this.host;
    const t = this.host.words(strings);
    const watch = this.watch?.(player.id);
    const mark =
      perfect &&
      html`<span class="perfect" part="perfect" role="img" aria-label=${t('perfect')} title=${t('perfect')}>★ <span>${t('perfect')}</span></span>`;
    return html`<tr class="${mine ? 'me' : ''} ${kind}" part="row ${mine ? 'row-me' : ''}" aria-current=${mine || nothing}>
      <td class="place">${rank.toLocaleString(locale)}</td>
      <td class="who"><bdi>${player.name}</bdi>${mine ? html` <span class="tag">${t('you')}</span>` : ''}</td>
      <td class="value">${mark}${watch && iconButton(PLAY, t('watch', player), watch)}${timeMs === undefined ? (moveCount ?? points)?.toLocaleString(locale) : formatTime(timeMs)}</td>
    </tr>`;
  }

  private turn(pages: number): void {
    this.page += pages;
    this.host.refresh();
  }
}

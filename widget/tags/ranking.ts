import { html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import type { EditionChoice, SiteOptions } from '../core/widget.ts';
import type { WordAttribute } from '../ranking/index.ts';
import type { Tab } from '../ranking/tabs.ts';
import { readChoice, readId, readText } from './attributes.ts';
import { SlideboardElement } from './element.ts';
import type { Difficulty } from './types.ts';

const PERIODS = ['daily', 'weekly', 'monthly', 'all-time', 'rating'] as const;
const MEASURES = ['moves', 'time'] as const;
const MAX_ROWS = 50;

/**
 * One ranking, or a choice of them all.
 *
 * @tag slideboard-ranking
 * @fires {CustomEvent<TabChange>} slideboard-tab - The visitor has chosen another tab.
 * @fires {CustomEvent<TokenRequest>} slideboard-token - The host token has expired.
 * @csspart notice - Says that the league does not exist.
 * @csspart logo - An edition's logo.
 * @csspart choices - A row of tabs.
 * @csspart ranking - The table.
 * @csspart row - Each of its rows.
 * @csspart row-me - The player's own row.
 * @csspart perfect - The mark of a shortest solve.
 */
export class SlideboardRanking extends SlideboardElement {
  /** With none, tabs offer them all. */
  @property() period?: 'daily' | 'weekly' | 'monthly' | 'all-time' | 'rating';
  /** The tab that is shown first, if there is no `period`. By default, `daily`. */
  @property() tab?: 'daily' | 'fastest' | 'weekly' | 'monthly' | 'all-time' | 'rating';
  /** What a daily ranking goes by. By default, moves. */
  @property() by?: 'moves' | 'time';
  /** For a daily ranking. By default, `normal`. */
  @property() difficulty?: Difficulty;
  /** A day in the period, such as `2026-12-25`. By default, today. */
  @property() date?: string;
  /** A league's id. By default, everyone is ranked. */
  @property() league?: string;
  /** Rows on a page, from 1 to 50. By default, 10. */
  @property() limit?: number | string;
  /** An edition's id. By default, the main puzzles. */
  @property() edition?: string;
  /** The JWT with which the site vouches for its reader. It shows the readers' names, and marks this one's row. */
  @property({ attribute: 'host-token' }) hostToken?: string;

  protected override get editionChoice(): EditionChoice | undefined {
    const id = readId(this.edition);
    return id ? { id, token: readText(this.hostToken), lacksToday: true } : undefined;
  }

  protected override get siteOptions(): SiteOptions {
    return { league: readId(this.league) };
  }

  private get onlyTab(): Tab | undefined {
    const period = readChoice(this.period, PERIODS);
    if (period === 'all-time') return 'allTime';
    return (period ?? 'daily') === 'daily' && readChoice(this.by, MEASURES) === 'time' ? 'fastest' : period;
  }

  protected renderView(): TemplateResult {
    const { onlyTab } = this;
    const tab = readChoice(this.tab, [...PERIODS, 'fastest']) ?? 'daily';
    const limit = Math.floor(Number(readText(this.limit)));
    const pageSize = limit > 0 ? Math.min(limit, MAX_ROWS) : 10;
    const words: WordAttribute[] = [
      ['period', this.period, PERIODS],
      ['by', this.by, MEASURES],
      ['difficulty', this.difficulty, DIFFICULTIES],
    ];
    // The header, the column names and the pager, each row of tabs, a full page, and the player's own row below it.
    const tabRows = onlyTab ? 0 : readId(this.league) ? 2 : 1;
    const height = 128 + tabRows * 50 + (pageSize + (this.store?.player ? 1 : 0)) * 36;
    return this.renderLazily(
      'ranking',
      `${height}px`,
      html`<slideboard-ranking-view .onlyTab=${onlyTab} .tab=${tab === 'all-time' ? 'allTime' : tab} .pageSize=${pageSize} .written=${words}
        .difficulty=${readChoice(this.difficulty, DIFFICULTIES) ?? 'normal'} .date=${readText(this.date) || undefined}
      ></slideboard-ranking-view>`,
    );
  }
}

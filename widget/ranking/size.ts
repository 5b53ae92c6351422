import type { SlideboardElement } from '../core/element.ts';

/** A page is read two at a time, and the API gives 100 entries at most. */
const MOST_ROWS = 50;

/** The rows on a page of `<slideboard-ranking>`. */
export function pageSize(host: SlideboardElement): number {
  const limit = Math.floor(Number(host.option('limit')));
  return limit > 0 ? Math.min(limit, MOST_ROWS) : 10;
}

/** Its header, column names and pager, each row of choices, a full page, and the player's own row below that. */
export function rankingHeight(host: SlideboardElement): string {
  const choices = host.option('period') || host.choice('by', ['time']) ? 0 : host.option('league') ? 2 : 1;
  const rows = pageSize(host) + (host.server.player ? 1 : 0);
  return `${128 + choices * 50 + rows * 36}px`;
}

// A ranking as a CSV file, for the operator and for a league's owner.
import { z } from '@hono/zod-openapi';
import type { Context } from 'hono';
import type { Period, RankingQuery } from '../../shared/contract/rankings.ts';
import type { AppEnv } from '../http/router.ts';
import { today } from '../puzzles/index.ts';
import { chooseRanking } from './choice.ts';
import { readPage } from './pages.ts';

/** As many as fit well into a request's CPU time. */
export const ROWS_IN_A_PART = 1000;
const COLUMNS = { moves: 'moves', time: 'time_ms', points: 'points' };

export const csvReply = {
  description: 'A part of the file. The `Link` header gives the next part, to be appended.',
  content: { 'text/csv': { schema: z.string() } },
};

/** Quoted, and after an apostrophe if a spreadsheet would run it as a formula. */
function textCell(text: string): string {
  const isFormula = /^[\s\p{Cf}]*[=+\-@]/u.test(text.normalize('NFKC'));
  return `"${isFormula ? "'" : ''}${text.replace(/"/g, '""').replace(/(?<=[;\t]\s*)(?=[=+\-@])/g, "'")}"`;
}

/** Answers with the part of the file that `cursor` names, or else the first. */
export async function answerCsv<Env extends AppEnv>(
  c: Context<Env>,
  period: Period,
  { cursor, ...query }: RankingQuery,
): Promise<Response> {
  const { services } = c.var;
  const date = query.date ?? (await today(services)).date;
  const ranking = await chooseRanking(services, period, { ...query, date });
  const { entries, next } = await readPage(services.db, ranking, { limit: ROWS_IN_A_PART, cursor });
  const lines = entries.map(
    ({ rank, player, moveCount, timeMs, points }) =>
      `${rank},${player.id},${textCell(player.name)},${moveCount ?? timeMs ?? points}\r\n`,
  );
  // Without the byte-order mark, Excel garbles every name that is not ASCII.
  if (!cursor) lines.unshift(`\ufeffrank,player_id,name,${COLUMNS[ranking.by]}\r\n`);
  if (next) {
    const url = new URL(c.req.url);
    // With its date, the next part belongs to the same ranking even if the day turns meanwhile.
    url.searchParams.set('date', date);
    url.searchParams.set('cursor', next);
    c.header('Link', `<${url.pathname}${url.search}>; rel="next"`);
  }
  return c.body(lines.join(''), 200, {
    'Content-Type': 'text/csv; charset=utf-8',
    'Content-Disposition': `attachment; filename="${ranking.period}-${ranking.by}.csv"`,
  });
}

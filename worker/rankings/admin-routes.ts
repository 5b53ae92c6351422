import { createRoute, z } from '@hono/zod-openapi';
import { CsvQuery, PeriodParam } from '../../shared/contract/admin.ts';
import { asOperator } from '../http/operator.ts';
import { createRouter, problems, type Router } from '../http/router.ts';
import { chooseRanking } from './choice.ts';
import { readPage } from './pages.ts';

/** As many as fit well into a request's CPU time. */
const ROWS_IN_A_PART = 1000;
const COLUMNS = { moves: 'moves', time: 'time_ms', points: 'points' };

/** Quoted, and after an apostrophe if a spreadsheet would run it as a formula. */
function textCell(text: string): string {
  const isFormula = /^[\s\p{Cf}]*[=+\-@]/u.test(text.normalize('NFKC'));
  return `"${isFormula ? "'" : ''}${text.replace(/"/g, '""').replace(/(?<=[;\t]\s*)(?=[=+\-@])/g, "'")}"`;
}

export const adminRoutes: Router = createRouter();

adminRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/rankings/{period}/csv',
    operationId: 'exportRanking',
    summary: `A ranking as CSV, ${ROWS_IN_A_PART} rows at a time`,
    ...asOperator,
    request: { params: PeriodParam, query: CsvQuery },
    responses: {
      200: {
        description: 'A part of the file. The `Link` header gives the next part, to be appended.',
        content: { 'text/csv': { schema: z.string() } },
      },
      ...problems('invalid_request', 'not_found'),
    },
  }),
  async (c) => {
    const { cursor, ...query } = c.req.valid('query');
    const ranking = await chooseRanking(c.get('services'), c.req.valid('param').period, query);
    const { entries, next } = await readPage(c.get('services').db, ranking, {
      limit: ROWS_IN_A_PART,
      cursor,
    });
    const lines = entries.map(
      ({ rank, player, moveCount, timeMs, points }) =>
        `${rank},${player.id},${textCell(player.name)},${moveCount ?? timeMs ?? points}\r\n`,
    );
    // Without the byte-order mark, Excel garbles every name that is not ASCII.
    if (!cursor) lines.unshift(`\ufeffrank,player_id,name,${COLUMNS[ranking.by]}\r\n`);
    if (next) {
      const url = new URL(c.req.url);
      url.searchParams.set('cursor', next);
      c.header('Link', `<${url.pathname}${url.search}>; rel="next"`);
    }
    return c.body(lines.join(''), 200, {
      'Content-Type': 'text/csv; charset=utf-8',
      'Content-Disposition': `attachment; filename="${ranking.period}-${ranking.by}.csv"`,
    });
  },
);

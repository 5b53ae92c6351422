import type { Period, RankingQuery } from '../../shared/contract/rankings.ts';
import { today } from '../core/calendar.ts';
import type { Services } from '../core/services.ts';
import { assertLeague } from '../leagues/index.ts';
import { findPuzzle, notYet, optimalOf, puzzleId } from '../puzzles/index.ts';
import { periodsOf, type Ranking } from './ranking.ts';

/** The ranking that a request names, if there is such a one. */
export async function chooseRanking(
  services: Services,
  period: Period,
  query: RankingQuery,
): Promise<Ranking> {
  const now = today(services).date;
  const { date = now, difficulty = 'normal', by = 'moves', league } = query;
  await assertLeague(services, league);
  if (period === 'daily') {
    const puzzle = await findPuzzle(services, puzzleId(date, difficulty));
    return { period: puzzle.id, by, league, optimal: optimalOf(puzzle) };
  }
  const name = periodsOf(date)[period];
  if (name > periodsOf(now)[period]) throw notYet(now);
  return { period: name, by: 'points', league };
}

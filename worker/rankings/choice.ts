import type { Period, RankingQuery } from '../../shared/contract/rankings.ts';
import { assertLeague } from '../leagues/index.ts';
import { findDailyPuzzle, notYet, optimalOf, today } from '../puzzles/index.ts';
import type { Services } from '../services.ts';
import { SPANS } from './definitions.ts';
import type { Ranking } from './ranking.ts';

/** The ranking that a request names, if there is such a one. */
export async function chooseRanking(
  services: Services,
  period: Period,
  query: RankingQuery,
): Promise<Ranking> {
  const now = (await today(services)).date;
  const { date = now, difficulty = 'normal', by = 'moves', league } = query;
  await assertLeague(services, league);
  if (period === 'daily') {
    const puzzle = await findDailyPuzzle(services, difficulty, date);
    return { period: puzzle.id, by, league, optimal: optimalOf(puzzle), isPast: date < now };
  }
  const [name, current] = [SPANS[period].ofDate(date), SPANS[period].ofDate(now)];
  if (name > current) throw notYet(now);
  return { period: name, by: 'points', league, isPast: name < current };
}

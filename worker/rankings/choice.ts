import type { Period, RankingQuery } from '../../shared/contract/rankings.ts';
import { MAIN } from '../editions/index.ts';
import { assertLeague } from '../leagues/index.ts';
import { findDailyPuzzle, notYet, optimalOf, today } from '../puzzles/index.ts';
import type { Services } from '../services.ts';
import { periodIn, SPANS } from './definitions.ts';
import type { Ranking } from './ranking.ts';

/** The ranking that a request names, if there is such a one. */
export async function chooseRanking(
  services: Services,
  period: Period,
  query: RankingQuery,
): Promise<Ranking> {
  const { by = 'moves', league, edition = MAIN } = query;
  const now = (await today(services, edition)).date;
  const { date = now } = query;
  await assertLeague(services, league);
  if (period === 'daily') {
    const puzzle = await findDailyPuzzle(services, { ...query, date });
    return { period: puzzle.id, edition, by, league, optimal: optimalOf(puzzle), isPast: date < now };
  }
  const [name, current] = [SPANS[period].ofDate(date), SPANS[period].ofDate(now)];
  if (name > current) throw notYet(now);
  return { period: periodIn(edition, name), name, edition, by: 'points', league, isPast: name < current };
}

import type { PuzzleStats, PuzzleStatsQuery } from '../../../shared/contract/statistics.ts';
import type { Services } from '../../platform/services.ts';
import { findPuzzle } from '../../puzzles/daily/days.ts';
import { isClosed } from '../../puzzles/daily/rules.ts';
import { assertLeague } from '../leagues/rules.ts';
import { rankingOfPuzzle } from '../rankings/ranking.ts';
import type { Standing } from '../rankings/reads.ts';
import { readSpread } from '../rankings/summaries.ts';

function betterThan({ key, better, tied, total }: Standing): number | null {
  return key === null || total < 2 ? null : Math.floor((100 * (total - better - tied)) / (total - 1));
}

export async function readPuzzleStats(
  services: Services,
  id: string,
  { player = '', league }: PuzzleStatsQuery,
): Promise<PuzzleStats> {
  await assertLeague(services, league);
  const puzzle = await findPuzzle(services, id);
  const ranking = {
    ...rankingOfPuzzle(puzzle, 'moves', league),
    pastDate: isClosed(puzzle, services.runtime.now()) ? puzzle.date : undefined,
  };
  const { ties, standing } = await readSpread(services, ranking, player);
  return {
    puzzleId: puzzle.id,
    total: standing.total,
    distribution: ties.map(({ key, n }) => ({ moveCount: key, players: n })),
    longer: ties.reduce((rest, { n }) => rest - n, standing.total),
    betterThan: betterThan(standing),
  };
}

import type { PuzzleStats, PuzzleStatsQuery } from '../../shared/contract/statistics.ts';
import type { Services } from '../core/services.ts';
import { assertLeague } from '../leagues/index.ts';
import { findPuzzle } from '../puzzles/index.ts';
import { lowestTies, rankingId, type Standing, standingOfPlayer } from '../rankings/index.ts';

function betterThan({ key, better, tied, total }: Standing): number | null {
  return key === null || total < 2 ? null : Math.floor((100 * (total - better - tied)) / (total - 1));
}

export async function readPuzzleStats(
  services: Services,
  id: string,
  { player = '', league }: PuzzleStatsQuery,
): Promise<PuzzleStats> {
  await assertLeague(services, league);
  const { id: puzzleId } = await findPuzzle(services, id);
  const ranking = rankingId({ period: puzzleId, by: 'moves', league });
  const [ties, [standing]] = await services.db.batch([
    lowestTies({ ranking }),
    standingOfPlayer({ ranking, player }),
  ]);
  const total = standing?.total ?? 0;
  return {
    puzzleId,
    total,
    distribution: ties.map(({ key, n }) => ({ moveCount: key, players: n })),
    longer: ties.reduce((rest, { n }) => rest - n, total),
    betterThan: standing ? betterThan(standing) : null,
  };
}

import type { Membership } from '../../shared/contract/leagues.ts';
import type { Result, Today, TodayQuery } from '../../shared/contract/today.ts';
import { assertAtHome, selectStatusIn } from '../admission/index.ts';
import { iso } from '../core/calendar.ts';
import type { Query } from '../db/statement.ts';
import { findEdition, MAIN, presentEdition } from '../editions/index.ts';
import { selectFinish } from '../finishes/index.ts';
import { findLeague, selectMembership } from '../leagues/index.ts';
import { selectHasPasskey } from '../passkeys/index.ts';
import { type SignedIn, selectRecoveryFingerprint } from '../players/index.ts';
import { type Day, drawnToday, isClosed, type PuzzleRow, presentWithoutTiles } from '../puzzles/index.ts';
import { placeOf, rankingId, type Standing, standingOfPlayer } from '../rankings/index.ts';
import { selectBest, selectStart } from '../scores/index.ts';
import type { Services } from '../services.ts';
import { selectCurrentStreak, selectWeek } from '../statistics/index.ts';
import { presentClock, readYesterdaysContest } from './contest.ts';

/** In one batch, so that a result and its ranks are of the same moment. */
async function readPlayer(
  services: Services,
  visitor: SignedIn,
  { edition, date, puzzles, yesterdays }: Day,
  league: string | undefined,
): Promise<{ player: Today['player']; membership: Membership }> {
  const { id: player, name, status, playOnly } = visitor;
  const standingIn = (puzzle: PuzzleRow, scope?: string): Query<Standing> =>
    standingOfPlayer({ ranking: rankingId({ period: puzzle.id, by: 'moves', league: scope }), player });
  const contest = puzzles.find((puzzle) => puzzle.contest);
  const rows = await services.db.readGroups({
    streak: [selectCurrentStreak({ player, edition, today: date })],
    week: [selectWeek({ player, edition, today: date })],
    finishes: puzzles.map((puzzle) => selectFinish({ player, puzzle: puzzle.id })),
    yesterday: yesterdays.map((puzzle) => standingIn(puzzle)),
    recovery: playOnly ? [] : [selectRecoveryFingerprint({ id: player })],
    standing: edition === MAIN ? [] : [selectStatusIn({ player, edition })],
    passkey: [selectHasPasskey({ player })],
    start: contest ? [selectStart({ player, puzzle: contest.id })] : [],
    bests: puzzles.map((puzzle) => selectBest({ player, puzzle: puzzle.id })),
    standings: puzzles.map((puzzle) => standingIn(puzzle)),
    leagueStandings: league ? puzzles.map((puzzle) => standingIn(puzzle, league)) : [],
    membership: league ? [selectMembership({ player, league })] : [],
  });
  const [start] = rows.start;
  const membership = rows.membership[0]?.membership ?? 'none';
  const results = puzzles.flatMap((puzzle, at): Result[] => {
    const best = rows.bests[at];
    if (!best) return [];
    const inLeague = league && { league: { id: league, membership, ...placeOf(rows.leagueStandings[at]) } };
    return [{ puzzleId: puzzle.id, ...best, ...placeOf(rows.standings[at]), ...inLeague }];
  });
  const yesterday = yesterdays.flatMap((puzzle, at) => {
    const standing = rows.yesterday[at];
    const { rank, total } = placeOf(standing);
    if (standing?.key == null || rank === null) return [];
    const closed = isClosed(puzzle, services.runtime.now());
    return {
      puzzleId: puzzle.id,
      difficulty: puzzle.difficulty,
      moveCount: standing.key,
      rank,
      total,
      closed,
    };
  });
  return {
    membership,
    player: {
      id: player,
      name,
      banned: [status, rows.standing[0]?.status].includes('banned'),
      playOnly,
      hasPasskey: !!rows.passkey[0],
      streak: rows.streak[0]?.days ?? 0,
      start: contest && start && presentClock(contest, start.startedAt),
      yesterdaysContest: await readYesterdaysContest(services, player, yesterdays),
      results,
      finishes: rows.finishes.flatMap((row) =>
        row ? { puzzleId: row.puzzleId, moveCount: row.moveCount } : [],
      ),
      week: JSON.parse(rows.week[0]?.days ?? '[]'),
      yesterday,
      recoveryFingerprint: rows.recovery[0]?.fingerprint,
    },
  };
}

export async function readToday(
  services: Services,
  visitor: SignedIn | undefined,
  { league: leagueId, edition = MAIN }: TodayQuery,
): Promise<Today> {
  if (visitor) assertAtHome(visitor, edition);
  const now = services.runtime.now();
  const league = leagueId === undefined ? undefined : await findLeague(services, leagueId);
  const day = await drawnToday(services, edition);
  const { date, endsAt, puzzles } = day;
  const { player = null, membership = 'none' } = visitor
    ? await readPlayer(services, visitor, day, leagueId)
    : {};
  return {
    now: iso(now),
    date,
    endsAt: iso(endsAt),
    puzzles: puzzles.map((puzzle) => ({
      ...presentWithoutTiles(puzzle, now),
      tiles: !puzzle.contest || player?.start ? puzzle.tiles : undefined,
    })),
    edition: edition === MAIN ? undefined : presentEdition(await findEdition(services, edition)),
    league: league && { id: league.id, name: league.name, membership },
    player,
  };
}

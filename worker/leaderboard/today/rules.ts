import type { Membership } from '../../../shared/contract/leagues.ts';
import type { Result, Today, TodayQuery } from '../../../shared/contract/today.ts';
import { iso } from '../../platform/calendar.ts';
import type { Query } from '../../platform/db/statement.ts';
import type { Services } from '../../platform/services.ts';
import { selectStatusIn } from '../../players/admission/queries.ts';
import { assertAtHome } from '../../players/admission/rules.ts';
import { selectRecoveryFingerprint } from '../../players/identity/queries.ts';
import type { SignedIn } from '../../players/identity/sessions.ts';
import { selectHasPasskey } from '../../players/passkeys/queries.ts';
import type { Day } from '../../puzzles/daily/days.ts';
import { openToday } from '../../puzzles/daily/days.ts';
import { isClosed, presentWithoutTiles } from '../../puzzles/daily/rules.ts';
import type { PuzzleRow } from '../../puzzles/daily/tables.ts';
import { findEdition, MAIN, presentEdition } from '../../puzzles/editions/lookup.ts';
import { presentClock, readYesterdaysContest } from '../contests/today.ts';
import { selectFinish } from '../finishes/queries.ts';
import { selectMembership } from '../leagues/queries.ts';
import { findLeague } from '../leagues/rules.ts';
import { rankingId } from '../rankings/ranking.ts';
import type { Standing } from '../rankings/reads.ts';
import { placeOf, standingOfPlayer } from '../rankings/reads.ts';
import { selectBest, selectStart } from '../scores/queries.ts';
import { selectCurrentStreak, selectWeek } from '../statistics/streaks.ts';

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
    standing: [selectStatusIn({ player, edition })],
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
      week: rows.week[0]?.days ?? [],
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
  const day = await openToday(services, edition);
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
    edition: edition ? presentEdition(await findEdition(services, edition)) : undefined,
    league: league && { id: league.id, name: league.name, membership },
    player,
  };
}

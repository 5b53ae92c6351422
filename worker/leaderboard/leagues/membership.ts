// Joining and leaving a league.

import type { Membership } from '../../../shared/contract/leagues.ts';
import { type Params, statement } from '../../platform/db/statement.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import { enrol, isActiveIn, selectStatusIn } from '../../players/admission/queries.ts';
import { assertActive } from '../../players/identity/auth.ts';
import type { SignedIn } from '../../players/identity/sessions.ts';
import { openToday } from '../../puzzles/daily/days.ts';
import { removeLeagueEntries } from '../rankings/writes.ts';
import { creditSolve, rateMember, rebuildLeagueRankings } from '../scores/credit.ts';
import { enterSolved } from '../scores/queries.ts';
import type { Member } from './queries.ts';
import {
  deleteLeftSolves,
  deleteMember,
  joinLeague,
  MAX_JOINED,
  markReadmitted,
  markRemoved,
  selectMembership,
} from './queries.ts';
import { assertLeague } from './rules.ts';

const insertMember = statement((p: Params<Member & { edition: string; now: number }>) =>
  joinLeague(p, isActiveIn(p.player, p.edition)),
);

/** Read first, so that a call which would change nothing does not read the player's history. */
async function membershipOf({ db }: Services, member: Member): Promise<Membership> {
  return (await db.first(selectMembership(member)))?.membership ?? 'none';
}

function notJoined(): Refusal {
  return new Refusal('not_found', 'This player has not joined the league.');
}

/** The player joins with whichever of an edition's puzzles they have solved today. */
export async function join(
  services: Services,
  caller: SignedIn,
  league: string,
  edition: string,
): Promise<void> {
  const member = { league, player: caller.id };
  await assertLeague(services, member.league);
  const solves = (await openToday(services, edition)).puzzles.flatMap(({ id: puzzle }) => [
    enterSolved({ player: member.player, puzzle }),
    ...creditSolve({ player: member.player, puzzle }),
  ]);
  const [[row], [who]] = await services.db.write(
    [
      ...enrol(caller),
      insertMember({ ...member, edition, now: services.runtime.now() }),
      ...solves,
      ...rateMember(member),
    ],
    [selectMembership(member), selectStatusIn({ ...member, edition })],
  );
  assertActive(who);
  if (row?.membership === 'removed') {
    throw new Refusal(
      'forbidden',
      "The league's owner has removed this player, and only they can let them back in.",
    );
  }
  if (row?.membership !== 'member') {
    throw new Refusal('conflict', `A player may be in ${MAX_JOINED} leagues. Leave one first.`);
  }
}

export async function leave(services: Services, member: Member): Promise<void> {
  await assertLeague(services, member.league);
  if ((await membershipOf(services, member)) !== 'member') return;
  await services.db.batch([deleteMember(member), deleteLeftSolves(member), ...removeLeagueEntries(member)]);
}

/** A removed member's solves stay entered, and count again if they are let back in. */
export async function remove(services: Services, member: Member): Promise<void> {
  const membership = await membershipOf(services, member);
  if (membership === 'none') throw notJoined();
  if (membership === 'member') await services.db.batch([markRemoved(member), ...removeLeagueEntries(member)]);
}

export async function readmit(services: Services, member: Member): Promise<void> {
  const membership = await membershipOf(services, member);
  if (membership === 'none') throw notJoined();
  if (membership === 'member') return;
  const [[row]] = await services.db.write(
    [markReadmitted(member), ...rebuildLeagueRankings(member)],
    [selectMembership(member)],
  );
  if (row?.membership === 'removed') {
    throw new Refusal(
      'conflict',
      `This player is in ${MAX_JOINED} leagues already, and must leave one first.`,
    );
  }
}

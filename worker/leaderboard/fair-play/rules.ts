// Setting a player apart, and bringing them back.

import type { SQL } from 'drizzle-orm';
import { and, eq, isNotNull, lt, lte, not, sql } from 'drizzle-orm';
import { addDays } from '../../../shared/daily/dates.ts';
import { DAY } from '../../platform/calendar.ts';
import { existsIn, flag, select, valueIn } from '../../platform/db/sql.ts';
import type { Params, Query } from '../../platform/db/statement.ts';
import { build, NOW, statement } from '../../platform/db/statement.ts';
import type { Services } from '../../platform/services.ts';
import type { Authority } from '../../players/identity/authority.ts';
import { outranked } from '../../players/identity/authority.ts';
import { players } from '../../players/identity/tables.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { followSide } from '../rankings/writes.ts';
import { score, storedScores } from '../scores/stored.ts';
import { firstDays } from '../scores/tables.ts';
import { reasonToSetApart } from './verdict.ts';

const RECENT_DAYS = 28;
/** Either change moves all of a player's entries. So their solves bring them back only once in this time. */
const RETURN_EVERY = 30 * DAY;

type Recent = { player: string; since: string };

const selectRecentSolves = statement((p: Params<Recent>) => {
  const ids = sql`
    select ${puzzles.id} from ${firstDays} cross join ${puzzles}
    where ${firstDays.playerId} = ${p.player} and ${puzzles.edition} = ${firstDays.edition} and ${puzzles.date} >= ${p.since}`;
  return select(
    {
      date: valueIn(puzzles.date, eq(puzzles.id, score.puzzle)) as SQL<string>,
      sign: sql<number | null>`max(sign)`,
    },
    sql`from ${storedScores({ players: p.player, puzzles: ids }, 'sign', 'createdAt')}
      group by puzzle order by 1 desc, max(createdAt) desc, puzzle`,
  );
});

const selectState = statement((p: Params<Recent>) =>
  select(
    {
      isApart: players.isApart,
      reason: players.apartReason,
      isNew: flag(not(existsIn(firstDays, eq(firstDays.playerId, p.player), lt(firstDays.date, p.since)))),
      mayReturn: flag(sql`${players.returnedAt} <= ${NOW} - ${RETURN_EVERY}`),
    },
    sql`from ${players} where ${players.id} = ${p.player} and not ${players.apartBy}`,
  ),
);

const storeVerdict = statement((p: Params<{ player: string; reason: string | null }>) =>
  build
    .update(players)
    .set({
      isApart: isNotNull(p.reason),
      apartReason: p.reason,
      returnedAt: sql`iif(${p.reason} is null, ${NOW}, ${players.returnedAt})`,
    })
    .where(and(eq(players.id, p.player), not(players.apartBy))),
);

const moveEntries = followSide((p: Params<{ player: string }>) => p.player);

/** After a solve that is marked, or that is by a player who is apart. Gives the queries, for one batch, that change their side. */
export async function judge({ db }: Services, player: string, date: string): Promise<Query[]> {
  const recent = { player, since: addDays(date, -RECENT_DAYS) };
  const [solves, [state]] = await db.batch([selectRecentSolves(recent), selectState(recent)]);
  if (!state) return [];
  const reason = reasonToSetApart({ solves, ...state });
  if (state.isApart === (reason !== null) || (state.isApart && !state.mayReturn)) return [];
  return [storeVerdict({ player, reason }), ...moveEntries({ player })];
}

const storeDecision = statement((p: Params<{ player: string; isApart: number | null; by: Authority }>) =>
  build
    .update(players)
    .set({
      isApart: sql`coalesce(${p.isApart}, ${players.isApart})`,
      apartBy: sql`iif(${p.isApart} is null, 0, ${p.by})`,
      apartReason: sql`iif(${p.isApart} is 0, null, ${players.apartReason})`,
    })
    .where(and(eq(players.id, p.player), lte(players.apartBy, p.by)))
    .returning({ id: players.id }),
);

/** A moderator's decision holds, whatever the player solves later. Null withdraws it. */
export async function decideApart(
  { db }: Services,
  player: string,
  wish: boolean | null,
  by: Authority,
): Promise<void> {
  const [stored] = await db.batch([
    storeDecision({ player, isApart: wish === null ? null : Number(wish), by }),
    ...moveEntries({ player }),
  ]);
  if (stored.length === 0) throw outranked('decided whether this player is set apart');
}

// All that an edition holds, a page at a time. It has no secret, and nothing that its editor cannot see elsewhere.

import { eq, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import type { SQLiteColumn } from 'drizzle-orm/sqlite-core';
import { freezeEntrants, isSealed } from '../../leaderboard/contests/entrants.ts';
import { closedContests } from '../../leaderboard/contests/tables.ts';
import { finishes } from '../../leaderboard/finishes/tables.ts';
import { friendships } from '../../leaderboard/friends/tables.ts';
import { isOwnedByEdition } from '../../leaderboard/leagues/queries.ts';
import { leagues, members } from '../../leaderboard/leagues/tables.ts';
import { readRankedFrom } from '../../leaderboard/retention/restore.ts';
import { exportedScores, SCORE_FIELDS } from '../../leaderboard/scores/export.ts';
import { score } from '../../leaderboard/scores/stored.ts';
import { NOT_STARTED, packedPuzzles, packedScores, scores, starts } from '../../leaderboard/scores/tables.ts';
import { sealCursor, unsealCursor } from '../../leaderboard/seal.ts';
import { unknownCursor } from '../../platform/cursor.ts';
import { booleanOf, type Exported, exported, instantOf, objectOf } from '../../platform/db/export.ts';
import { valueIn } from '../../platform/db/sql.ts';
import { build, type Params, statement } from '../../platform/db/statement.ts';
import type { Services } from '../../platform/services.ts';
import { bans } from '../../players/admission/tables.ts';
import { MODERATOR, nameOf } from '../../players/identity/names.ts';
import { editionOf, IS_PRESENT } from '../../players/identity/queries.ts';
import { players } from '../../players/identity/tables.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { editions, pictures, plans } from '../../puzzles/editions/tables.ts';
import { storedPicture } from '../../puzzles/pictures/storage.ts';
import { engagementDays } from '../engagement/tables.ts';

/** Either limit keeps a page of pictures within a request's CPU time. */
const PICTURES_IN_A_PAGE = 40;
const PICTURE_BYTES_IN_A_PAGE = 3_000_000;

function jsonOf(text: SQLWrapper): SQL {
  return sql`json(${text})`;
}

function isOfReader(playerId: SQLiteColumn, edition: SQL): SQL {
  return sql`${playerId} in ${valueIn(players.id, eq(players.edition, edition), IS_PRESENT)}`;
}

/** Recent and packed plays in one order, so that thinning between two pages neither repeats nor hides one. */
function playsOf(edition: SQL, page?: { after: SQL[]; limit: number }): SQL {
  const [date = sql`''`, player = sql`''`] = page?.after ?? [];
  const branch = (playerId: SQLWrapper, startedAt: SQLWrapper, source: SQL): SQL => sql`
    select * from (
      select ${puzzles.date} as day, ${puzzles.id} as playedPuzzle, ${playerId} as playedBy, ${startedAt} as startedAt
      from ${puzzles} cross join ${source}
      where ${puzzles.edition} = ${edition} and ${puzzles.date} >= ${date} and ${playerId} > iif(${puzzles.date} = ${date}, ${player}, '')
      order by 1, 3 limit ${page?.limit ?? -1})`;
  const packed = sql`${packedPuzzles} on ${packedPuzzles.puzzleId} = ${puzzles.id}
    cross join ${packedScores} on ${packedScores.number} = ${packedPuzzles.number} and ${packedScores.position} = 0`;
  return sql`(
    ${branch(starts.playerId, sql`nullif(${starts.startedAt}, ${NOT_STARTED})`, sql`${starts} on ${starts.puzzleId} = ${puzzles.id}`)}
    union all ${branch(packedScores.playerId, packedScores.startedAt, packed)})`;
}

function scoresOf(player: SQL, puzzle: SQL): SQL {
  return jsonOf(sql`(
    select json_group_array(${objectOf(SCORE_FIELDS)} order by ${score.createdAt}, ${score.moveCount})
    from ${exportedScores({ players: player, puzzles: puzzle })})`);
}

const LISTS: Record<string, Exported> = {
  edition: exported({
    table: editions,
    mine: (edition) => eq(editions.id, edition),
    order: [editions.id],
    fields: {
      id: editions.id,
      title: editions.title,
      timeZone: sql`nullif(${editions.timeZone}, '')`,
      width: editions.width,
      height: editions.height,
      difficulty: editions.difficulty,
      players: editions.players,
      names: editions.names,
      contest: booleanOf(editions.contest),
      timeLimitSeconds: editions.timeLimitSeconds,
      logo: editions.logo,
      accent: editions.accent,
      background: editions.background,
      lang: editions.lang,
      wording: jsonOf(editions.wording),
    },
  }),
  days: exported({
    table: plans,
    mine: (edition) => eq(plans.edition, edition),
    order: [plans.date],
    hasLongRows: true,
    fields: {
      date: plans.date,
      width: plans.width,
      height: plans.height,
      difficulty: plans.difficulty,
      picture: jsonOf(plans.picture),
      tiles: jsonOf(plans.tiles),
      par: plans.par,
    },
  }),
  puzzles: exported({
    table: puzzles,
    mine: (edition) => eq(puzzles.edition, edition),
    order: [puzzles.date],
    hasLongRows: true,
    fields: {
      id: puzzles.id,
      date: puzzles.date,
      width: puzzles.width,
      height: puzzles.height,
      difficulty: puzzles.difficulty,
      tiles: jsonOf(sql`iif(${isSealed(puzzles.id)}, null, ${puzzles.tiles})`),
      par: puzzles.par,
      picture: jsonOf(puzzles.picture),
      endsAt: instantOf(puzzles.endsAt),
      closesAt: instantOf(puzzles.closesAt),
      contest: jsonOf(
        sql`iif(${isSealed(puzzles.id)}, json_remove(${puzzles.contest}, '$.drawSecret'), ${puzzles.contest})`,
      ),
    },
  }),
  readers: exported({
    table: players,
    mine: (edition) => sql`${players.edition} = ${edition} and ${IS_PRESENT}`,
    order: [sql`+${players.id}`],
    fields: {
      id: players.id,
      name: players.name,
      ref: players.hostRef,
      status: players.status,
      setApart: booleanOf(players.isApart),
      createdAt: instantOf(players.createdAt),
    },
  }),
  // When a guest began is in their own export alone.
  plays: exported({
    tables: [starts, scores, packedScores],
    rows: playsOf,
    order: [sql`day`, sql`playedBy`],
    hasLongRows: true,
    rowsInAChunk: 10,
    fields: {
      puzzleId: sql`playedPuzzle`,
      playerId: sql`playedBy`,
      name: nameOf(sql`playedBy`, MODERATOR),
      startedAt: instantOf(sql`iif(${editionOf(sql`playedBy`)} is null, null, startedAt)`),
      scores: scoresOf(sql`playedBy`, sql`playedPuzzle`),
    },
  }),
  // A guest's unranked finishes only serve their own streak, and are in their own export.
  finishes: exported({
    table: finishes,
    mine: (edition) => isOfReader(finishes.playerId, edition),
    order: [finishes.playerId, finishes.puzzleId],
    fields: {
      puzzleId: finishes.puzzleId,
      playerId: finishes.playerId,
      moveCount: finishes.moveCount,
      createdAt: instantOf(finishes.createdAt),
    },
  }),
  entrants: exported({
    table: closedContests,
    mine: (edition) =>
      sql`${closedContests.puzzleId} in ${valueIn(puzzles.id, eq(puzzles.edition, edition))}`,
    order: [closedContests.puzzleId, closedContests.part],
    hasLongRows: true,
    rowsInAChunk: 10,
    fields: {
      puzzleId: closedContests.puzzleId,
      part: closedContests.part,
      playerIds: jsonOf(closedContests.entrants),
    },
  }),
  leagues: exported({
    table: leagues,
    mine: isOwnedByEdition,
    order: [sql`+${leagues.id}`],
    fields: { id: leagues.id, name: leagues.name, createdAt: instantOf(leagues.createdAt) },
  }),
  members: exported({
    table: members,
    mine: (edition) => sql`${members.leagueId} in ${valueIn(leagues.id, isOwnedByEdition(edition))}`,
    order: [members.leagueId, members.playerId],
    fields: {
      leagueId: members.leagueId,
      playerId: members.playerId,
      removed: booleanOf(members.removed),
      joinedAt: instantOf(members.joinedAt),
    },
  }),
  // Whom a guest has for a friend is their own affair.
  friends: exported({
    table: friendships,
    mine: (edition) =>
      sql`${isOfReader(friendships.playerId, edition)} and ${editionOf(friendships.friendId)} = ${edition}`,
    order: [friendships.playerId, friendships.friendId],
    fields: {
      playerId: friendships.playerId,
      friendId: friendships.friendId,
      since: instantOf(friendships.createdAt),
    },
  }),
  bans: exported({
    table: bans,
    mine: (edition) => eq(bans.edition, edition),
    order: [bans.playerId],
    fields: { playerId: bans.playerId },
  }),
  engagement: exported({
    table: engagementDays,
    mine: (edition) => eq(engagementDays.edition, edition),
    order: [engagementDays.date],
    fields: {
      date: engagementDays.date,
      started: engagementDays.started,
      finished: engagementDays.finished,
      finishedUnranked: engagementDays.finishedUnranked,
      newPlayers: engagementDays.newPlayers,
      backAfter1Day: engagementDays.back1,
      backAfter7Days: engagementDays.back7,
      backAfter30Days: engagementDays.back30,
      medians: jsonOf(engagementDays.medians),
    },
  }),
};

const NAMES = [...Object.keys(LISTS), 'pictures'];

/** Part of a list, as JSON objects. `last` is the place to go on from, or null at the list's end. */
interface Part {
  items: string[];
  last: string | null;
}

const selectPictures = statement((p: Params<{ edition: string; after: string }>) =>
  build
    .select({ id: pictures.id, bytes: pictures.bytes })
    .from(pictures)
    .where(sql`${pictures.edition} = ${p.edition} and ${pictures.id} > ${p.after}`)
    .orderBy(pictures.id)
    .limit(PICTURES_IN_A_PAGE + 1),
);

async function readPictures(services: Services, edition: string, after: string): Promise<Part> {
  const rows = await services.db.all(selectPictures({ edition, after }));
  let total = 0;
  const taken = rows.slice(0, PICTURES_IN_A_PAGE).filter(({ bytes }) => {
    total += bytes;
    return total <= PICTURE_BYTES_IN_A_PAGE;
  });
  const items = taken.map(async ({ id }) => {
    const picture = await storedPicture(services, id);
    if (!picture) return [];
    // The runtime has this method, which TypeScript does not know yet. A loop over the bytes would take too long.
    const base64 = (picture.bytes as Uint8Array & { toBase64(): string }).toBase64();
    return [`{"id":"${id}","type":"${picture.type}","base64":"${base64}"}`];
  });
  const last = taken.length < rows.length ? (taken.at(-1)?.id ?? null) : null;
  return { items: (await Promise.all(items)).flat(), last };
}

async function readPart(services: Services, edition: string, name: string, after: string): Promise<Part> {
  const list = LISTS[name];
  if (!list) return readPictures(services, edition, after);
  const chunks = await services.db.all(list.query({ owner: edition, after: after || null }));
  return { items: chunks.map(({ json }) => json), last: list.placeAfter(chunks) };
}

/** One page, as the text of an `EditionExport`. It ends with the first list that does not fit. */
export async function exportEdition(
  services: Services,
  edition: string,
  cursor: string | undefined,
): Promise<string> {
  const place = (await unsealCursor(services, cursor)) ?? `${edition} ${NAMES[0]} `;
  const [, owner, first = '', after = ''] = /^(\S+) (\w+) (.*)$/.exec(place) ?? [];
  if (owner !== edition || !NAMES.includes(first)) throw unknownCursor();
  if (!cursor) {
    // It refuses while plays that release 1.1 thinned are still being restored, as they would be missing.
    await readRankedFrom(services, '');
    await services.db.all(freezeEntrants({}));
  }

  const lists: string[] = [];
  let next: string | null = null;
  for (const name of NAMES.slice(NAMES.indexOf(first))) {
    const { items, last } = await readPart(services, edition, name, name === first ? after : '');
    lists.push(`"${name}":[${items}]`);
    next = last && `${edition} ${name} ${last}`;
    if (next) break;
  }
  return `{"lists":{${lists}},"next":${JSON.stringify(await sealCursor(services, next))}}`;
}

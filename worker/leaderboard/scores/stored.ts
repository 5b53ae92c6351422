// Starts and scores, whether they are recent or packed. Whatever reads an old day reads it through here.
import type { SQL, SQLWrapper } from 'drizzle-orm';
import { and, sql } from 'drizzle-orm';
import type { Score } from '../../../shared/contract/scores.ts';
import { UNTIMED_REASONS } from '../../../shared/contract/scores.ts';
import { commas } from '../../platform/db/sql.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { PACKED_UNTIL } from '../retention/progress.ts';
import { PATH_LENGTH, unpackMoves } from './packing.ts';
import { firstDays, history, NOT_STARTED, packedPuzzles, packedScores, scores, starts } from './tables.ts';

/** Each is one value, or a `select` of several. At least one of the two is given. */
export interface Which {
  players?: SQLWrapper;
  puzzles?: SQLWrapper;
}

/** The columns of `storedScores`. */
export const score = {
  player: sql<string>`player`,
  puzzle: sql<string>`puzzle`,
  moveCount: sql<number>`moveCount`,
  points: sql<number>`points`,
  timeMs: sql<number | null>`timeMs`,
  untimedReason: sql<Score['untimedReason']>`untimedReason`,
  hidden: sql<number>`hidden`,
  createdAt: sql<number>`createdAt`,
  /** Equal for move lists that are the same once their loops are cut. Empty if that is not known. */
  path: sql<string>`path`,
  /** Empty once they have been removed. */
  moves: sql<string>`moves`,
  sign: sql<number | null>`sign`,
};

type Column = keyof typeof score;

const RECENT: Record<Column, SQLWrapper> = {
  player: scores.playerId,
  puzzle: scores.puzzleId,
  moveCount: scores.moveCount,
  points: scores.points,
  timeMs: scores.timeMs,
  untimedReason: scores.untimedReason,
  hidden: scores.hidden,
  createdAt: scores.createdAt,
  path: sql`substr(coalesce(${scores.pathHash}, ${scores.movesHash}), 1, ${PATH_LENGTH})`,
  moves: scores.moves,
  sign: scores.sign,
};

export const PACKED: Record<Column, SQLWrapper> = {
  player: packedScores.playerId,
  puzzle: packedPuzzles.puzzleId,
  moveCount: packedScores.moveCount,
  points: packedScores.points,
  timeMs: packedScores.timeMs,
  untimedReason: sql`${JSON.stringify(UNTIMED_REASONS)} ->> ${packedScores.untimedReason}`,
  hidden: packedScores.hidden,
  createdAt: packedScores.createdAt,
  path: sql`lower(hex(${packedScores.path}))`,
  moves: unpackMoves(packedScores.moves, packedScores.moveCount),
  sign: packedScores.sign,
};

/** A result that release 1.1 kept stands for one solve. */
const UNRESTORED: Record<Column, SQLWrapper> = {
  player: history.playerId,
  puzzle: packedPuzzles.puzzleId,
  moveCount: history.moveCount,
  points: history.points,
  timeMs: history.timeMs,
  untimedReason: sql`iif(${history.timeMs} is null, 'not_started', null)`,
  hidden: sql`0`,
  createdAt: history.pointsSince,
  path: sql`''`,
  moves: sql`''`,
  sign: sql`null`,
};

function matches({ players, puzzles }: Which, player: SQLWrapper, puzzle: SQLWrapper): SQL | undefined {
  return and(players && sql`${player} in (${players})`, puzzles && sql`${puzzle} in (${puzzles})`);
}

/** What follows `from`, to read the rows of a table that goes by puzzles' numbers. */
export function numbered(table: typeof packedScores | typeof history, which: Which): SQL {
  const [first, second] = which.puzzles ? [packedPuzzles, table] : [table, packedPuzzles];
  return sql`${first} cross join ${second} on ${table.number} = ${packedPuzzles.number}
    where ${matches(which, table.playerId, packedPuzzles.puzzleId)}`;
}

/** A subquery with the player, the puzzle and the given columns of each score, hidden ones too. */
export function storedScores(which: Which, ...columns: Column[]): SQL {
  const list = (source: Record<Column, SQLWrapper>): SQL =>
    commas((['player', 'puzzle', ...columns] as const).map((name) => sql`${source[name]} as ${score[name]}`));
  const recent = which.players
    ? sql`${scores} where ${matches(which, scores.playerId, scores.puzzleId)}`
    : sql`${starts} cross join ${scores} on ${isStartOf(scores.playerId, scores.puzzleId)}
        where ${matches(which, starts.playerId, starts.puzzleId)}`;
  return sql`(
    select ${list(RECENT)} from ${recent}
    union all select ${list(PACKED)} from ${numbered(packedScores, which)} and ${packedScores.moveCount} is not null
    ${which.players && sql`union all select ${list(UNRESTORED)} from ${numbered(history, which)}`})`;
}

/** Whether a row of `firstDays` is the player's in this edition. */
export function isRecordOf(player: SQLWrapper, edition: SQLWrapper): SQL {
  return sql`${firstDays.playerId} = ${player} and ${firstDays.edition} = ${edition}`;
}

export function isStartOf(player: SQLWrapper, puzzle: SQLWrapper): SQL {
  return sql`${starts.puzzleId} = ${puzzle} and ${starts.playerId} = ${player}`;
}

/**
 * Whether a row of `starts` is the player's. An index by player would cost a row on every play, so this seeks
 * once for each puzzle that is not packed yet, in the editions that they have played.
 */
export function isStartBy(player: SQLWrapper): SQL {
  return sql`${starts.playerId} = ${player} and ${starts.puzzleId} in (
    select ${puzzles.id} from ${firstDays} cross join ${puzzles}
    where ${firstDays.playerId} = ${player} and ${puzzles.edition} = ${firstDays.edition}
      and ${puzzles.date} >= max(${firstDays.date}, ${PACKED_UNTIL}))`;
}

/** A subquery with a `player`, a `puzzle` and a `startedAt` for each play. That is null for a solve with no start. */
export function storedPlays(which: Which): SQL {
  const isWanted = which.puzzles
    ? matches(which, starts.playerId, starts.puzzleId)
    : isStartBy(which.players as SQLWrapper);
  return sql`(
    select ${starts.playerId} as player, ${starts.puzzleId} as puzzle, nullif(${starts.startedAt}, ${NOT_STARTED}) as startedAt
    from ${starts} where ${isWanted}
    union all select ${packedScores.playerId}, ${packedPuzzles.puzzleId}, ${packedScores.startedAt}
    from ${numbered(packedScores, which)} and ${packedScores.position} = 0)`;
}

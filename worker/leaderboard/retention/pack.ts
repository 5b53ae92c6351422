// Moving plays between the recent tables and the packed one. A play is a player's start and scores of one puzzle.

import type { SQLWrapper } from 'drizzle-orm';
import { and, eq, gt, isNull, sql } from 'drizzle-orm';
import { UNTIMED_REASONS } from '../../../shared/contract/scores.ts';
import type { Board } from '../../../shared/engine/board.ts';
import { withoutLoops } from '../../../shared/engine/loops.ts';
import { fromLetters, toLetters } from '../../../shared/engine/move.ts';
import { digest } from '../../platform/codes.ts';
import { commas, existsIn, insertSelect, valueIn } from '../../platform/db/sql.ts';
import type { Params, Query } from '../../platform/db/statement.ts';
import { build, statement } from '../../platform/db/statement.ts';
import { puzzles } from '../../puzzles/daily/tables.ts';
import { PATH_LENGTH, packMoves } from '../scores/packing.ts';
import type { Which } from '../scores/stored.ts';
import { isStartOf, numbered, PACKED } from '../scores/stored.ts';
import { NOT_STARTED, packedPuzzles, packedScores, scores, starts } from '../scores/tables.ts';
import { IS_THE_ROW } from './progress.ts';
import { thinning } from './tables.ts';

/** By its hash, each of a play's move lists in packed form, with its path. */
type PackedPlay = [puzzle: string, player: string, Record<string, [moves: string | null, path: string]>];

/** A value in D1 holds 2 MB. */
const MAX_STEP_LENGTH = 1_000_000;

const [PUZZLE, PLAYER] = [sql`play.value ->> 0`, sql`play.value ->> 1`];
const PACKED_LIST = sql`play.value -> 2 -> ('$."' || ${scores.movesHash} || '"')`;
const IS_SCORE_OF_PLAY = sql`${scores.playerId} = ${PLAYER} and ${scores.puzzleId} = ${PUZZLE}`;
const NUMBER = valueIn(packedPuzzles.number, eq(packedPuzzles.puzzleId, PUZZLE));
const IS_PACKED = existsIn(packedScores, eq(packedScores.number, NUMBER), eq(packedScores.playerId, PLAYER));

type Step = { plays: string };

const numberPuzzles = statement((p: Params<Step>) =>
  insertSelect(
    packedPuzzles,
    { puzzleId: PUZZLE },
    sql`from json_each(${p.plays}) play where true group by 1 on conflict do nothing`,
  ),
);

/** It takes all but the moves from the stored rows. A play that has gained a score since it was read waits for the next step. */
const insertPacked = statement((p: Params<Step>) => {
  const position = sql`row_number() over (partition by play.key order by ${scores.createdAt}, ${scores.movesHash}) - 1`;
  const reasons = UNTIMED_REASONS.map((reason, index) => sql`when ${reason} then ${index}`);
  const { moveCount, points, timeMs, hidden, createdAt } = scores;
  return insertSelect(
    packedScores,
    {
      number: NUMBER,
      playerId: PLAYER,
      position,
      startedAt: sql`iif(${position} = 0, nullif(${starts.startedAt}, ${NOT_STARTED}), null)`,
      moveCount,
      points,
      timeMs,
      untimedReason: sql`case ${scores.untimedReason} ${sql.join(reasons, sql` `)} end`,
      hidden,
      createdAt,
      sign: scores.sign,
      path: sql`unhex(${PACKED_LIST} ->> 1)`,
      moves: sql`unhex(${PACKED_LIST} ->> 0)`,
    },
    sql`from json_each(${p.plays}) play cross join ${starts} on ${isStartOf(PLAYER, PUZZLE)}
      left join ${scores} on ${IS_SCORE_OF_PLAY}
      where not ${existsIn(scores, IS_SCORE_OF_PLAY, isNull(PACKED_LIST))} order by 1, 2`,
  );
});

const deleteRecent = [scores, starts].map((table) =>
  statement((p: Params<Step>) =>
    build
      .delete(table)
      .where(
        sql`(${table.playerId}, ${table.puzzleId}) in (select ${PLAYER}, ${PUZZLE} from json_each(${p.plays}) play where ${IS_PACKED})`,
      ),
  ),
);

export interface RecentPlay extends Board {
  puzzle: string;
  player: string;
  keepsMoves: boolean;
  lists: [hash: string, moves: string, path: string | null][];
}

/** A list that has been removed keeps the path that it had. */
async function pathOf(board: Board, [, moves, stored]: RecentPlay['lists'][number]): Promise<string> {
  const path = moves
    ? (stored ?? (await digest(toLetters(withoutLoops(board, fromLetters(moves))))))
    : stored;
  return (path ?? '').slice(0, PATH_LENGTH);
}

/** The queries, for one batch, that pack as many of these plays as it can hold. */
export async function packPlays(recent: RecentPlay[]): Promise<Query[]> {
  const packed: string[] = [];
  let length = 0;
  for (const play of recent) {
    const lists: PackedPlay[2] = {};
    for (const list of play.lists) {
      const [hash, moves] = list;
      lists[hash] = [play.keepsMoves && moves ? packMoves(moves) : null, await pathOf(play, list)];
    }
    const text = JSON.stringify([play.puzzle, play.player, lists] satisfies PackedPlay);
    length += text.length;
    if (length > MAX_STEP_LENGTH && packed.length > 0) break;
    packed.push(text);
  }
  const step = { plays: `[${packed}]` };
  return [numberPuzzles, insertPacked, ...deleteRecent].map((query) => query(step));
}

/** The statements that make packed plays recent again. The job goes back, and packs them anew. */
export const UNPACKING: ((which: Which) => SQLWrapper)[] = [
  (which) => {
    const date = valueIn(puzzles.date, eq(puzzles.id, packedPuzzles.puzzleId));
    const earliest = sql`(select min(${date}) from ${numbered(packedScores, which)})`;
    return build
      .update(thinning)
      .set({ packedUntil: earliest })
      .where(and(IS_THE_ROW, gt(thinning.packedUntil, earliest)));
  },
  (which) => {
    const { player, puzzle, path, ...figures } = PACKED;
    // These two need only tell the rows apart, as no solve of the puzzle can arrive any more.
    const mark = sql`${player} || ${packedScores.position}`;
    return insertSelect(
      scores,
      { ...figures, playerId: player, puzzleId: puzzle, pathHash: path, movesHash: mark, id: mark },
      sql`from ${numbered(packedScores, which)} and ${packedScores.moveCount} is not null`,
    );
  },
  (which) =>
    insertSelect(
      starts,
      {
        playerId: PACKED.player,
        puzzleId: PACKED.puzzle,
        startedAt: sql`coalesce(${packedScores.startedAt}, ${NOT_STARTED})`,
      },
      sql`from ${numbered(packedScores, which)} and ${packedScores.position} = 0`,
    ),
  (which) => {
    const key = commas([packedScores.number, packedScores.playerId]);
    return build
      .delete(packedScores)
      .where(sql`(${key}) in (select ${key} from ${numbered(packedScores, which)})`);
  },
];

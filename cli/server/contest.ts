// A contest gives its tiles only in the reply to a start, so the terminal states the rules and starts first.

import { ApiError, type DailyPuzzle } from '../../shared/client/index.ts';
import { Game } from '../../shared/engine/game.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { countOf } from '../../shared/text.ts';
import { Failure } from '../failure.ts';
import { now } from '../game/session.ts';
import { warn } from '../output.ts';
import type { Account } from './account.ts';
import { askSecret } from './secret.ts';

export function isOpenContest(error: unknown): boolean {
  return error instanceof ApiError && error.reason === 'contest_open';
}

/** For a game's title, in the form of the clock under it. */
export function timeLimitOf({ contest }: DailyPuzzle): string {
  return contest ? `, time limit ${formatTime(contest.timeLimitSeconds * 1000)}` : '';
}

/** The player's clock, by the server's. */
type Clock = { now: string; startedAt: string };
type Entry = { puzzle: DailyPuzzle; game: Game };

export function readersOnly(): Failure {
  const detail = "Today's puzzle is a contest for the host's readers, who play with SLIDEBOARD_HOST_TOKEN.";
  return new Failure({ code: 'forbidden', detail });
}

function entryOf(puzzle: DailyPuzzle, clock: Clock): Entry {
  const game = new Game(puzzle);
  game.start(now() - (Date.parse(clock.now) - Date.parse(clock.startedAt)));
  return { puzzle, game };
}

/** Gives nothing if the reader has no contest to play. One whose clock has run past midnight comes first. */
export async function enterContest(account: Account, edition: string): Promise<Entry | undefined> {
  const { client } = account;
  const { now: serverTime, puzzles, player } = await account.asPlayer(() => client.getToday({ edition }));
  if (player?.yesterdaysContest) {
    const { puzzle, startedAt } = player.yesterdaysContest;
    warn(`Your clock still runs in the contest of ${puzzle.date}, so that is the one you play.`);
    return entryOf(puzzle, { now: serverTime, startedAt });
  }
  const [contest] = puzzles;
  if (!contest?.contest) return undefined;
  const [result] = player?.results ?? [];
  if (result) {
    const detail = `A contest allows one solve, and yours took ${countOf(result.moveCount, 'move')}.`;
    throw new Failure({ code: 'conflict', detail });
  }
  if (!player?.start) {
    warn(
      `This is a contest. Your first solve is the only one that is ranked, and you have ${countOf(contest.contest.timeLimitSeconds, 'second')} for it. Fewest moves win, then the shortest time. Every finisher is in a draw.`,
    );
    if (process.stdin.isTTY) await askSecret('Press Enter to start the clock');
  }

  const start = await account.asPlayer(() => client.startPuzzle(contest.id));
  return entryOf({ ...contest, tiles: start.tiles ?? [] }, start);
}

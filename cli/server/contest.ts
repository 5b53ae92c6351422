// A contest gives its tiles only in the reply to a start, so the terminal states the rules and starts first.
import { ApiError, type DailyPuzzle } from '../../shared/client/index.ts';
import { Game } from '../../shared/engine/game.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { Failure } from '../failure.ts';
import { count, warn } from '../output.ts';
import type { Account } from './account.ts';
import { askSecret } from './secret.ts';

export function isOpenContest(error: unknown): boolean {
  return error instanceof ApiError && error.reason === 'contest_open';
}

/** For a game's title, in the form of the clock under it. */
export function timeLimitOf({ contest }: DailyPuzzle): string {
  return contest ? `, time limit ${formatTime(contest.timeLimitSeconds * 1000)}` : '';
}

export async function enterContest(account: Account): Promise<{ puzzle: DailyPuzzle; game: Game }> {
  const { reader, client } = account;
  if (!reader) {
    const detail = "Today's puzzle is a contest for the host's readers, who play with SLIDEBOARD_HOST_TOKEN.";
    throw new Failure({ code: 'forbidden', detail });
  }
  const { puzzles, player } = await account.asPlayer(() => client.getToday({ edition: reader.edition }));
  const [contest] = puzzles;
  if (!contest?.contest)
    throw new Failure({ code: 'conflict', detail: 'The day has just turned. Run this again.' });
  const [result] = player?.results ?? [];
  if (result) {
    const detail = `A contest allows one solve, and yours took ${count(result.moveCount, 'move')}.`;
    throw new Failure({ code: 'conflict', detail });
  }
  if (!player?.start) {
    warn(
      `This is a contest. Your first solve is the only one that is ranked, and you have ${count(contest.contest.timeLimitSeconds, 'second')} for it. Fewest moves win, then the shortest time. Every finisher is in a draw.`,
    );
    if (process.stdin.isTTY) await askSecret('Press Enter to start the clock');
  }

  const start = await account.asPlayer(() => client.startPuzzle(contest.id));
  const puzzle = { ...contest, tiles: start.tiles ?? [] };
  const game = new Game(puzzle);
  game.start(Date.now() - (Date.parse(start.now) - Date.parse(start.startedAt)));
  return { puzzle, game };
}

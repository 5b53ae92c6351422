import type { DailyPuzzle, Score } from '../../shared/client/index.ts';
import { makeChallengeLink, makeShareText } from '../../shared/daily/share-text.ts';
import { formatTime } from '../../shared/engine/time.ts';
import type { Account } from './account.ts';

/** The text that the widget shares, about the player's best. Its link opens the server's own page. */
export async function shareText(
  { client }: Account,
  { edition, date, difficulty, par }: DailyPuzzle,
  { best, moveCount, timeMs, splits, retried, challenge }: Score,
  title: string,
): Promise<string> {
  // The solve is saved by now, so the text goes without its streak rather than fail.
  const today = await client.getToday({ edition }).catch(() => undefined);
  const level = difficulty.replace(/^./, (letter) => letter.toUpperCase());
  return makeShareText({
    heading: edition ? `${title} ${date}` : `${title} ${date} · ${level}`,
    moveCount: best.moveCount,
    par,
    time: timeMs !== null && moveCount === best.moveCount ? formatTime(timeMs) : '–',
    splits,
    retried,
    streak: today?.player?.streak ?? 0,
    link: makeChallengeLink(
      `${client.api.replace(/\/$/, '')}/play${edition ? `?edition=${edition}` : ''}`,
      challenge,
    ),
  });
}

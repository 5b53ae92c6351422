import type { Period, RankingEntry, RankingPage } from '../../shared/client/index.ts';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { countOf } from '../../shared/text.ts';
import { EXIT, misuse } from '../failure.ts';
import { choice, readArguments, wholeNumber } from '../options.ts';
import { harmless, print, printJson } from '../output.ts';
import { Account } from '../server/account.ts';
import { placeOf } from '../server/address.ts';
import { editionAndReader } from '../server/reader.ts';

/** The contract has this list too, but importing it would bring zod along. */
const PERIODS: Period[] = ['daily', 'weekly', 'monthly', 'all-time', 'rating'];

const OPTIONS = {
  api: 'string',
  difficulty: 'string',
  edition: 'string',
  by: 'string',
  among: 'string',
  date: 'string',
  league: 'string',
  limit: 'string',
  cursor: 'string',
  me: 'boolean',
} as const;

function resultOf({ moveCount, timeMs, points = 0, rating }: RankingEntry): string {
  if (rating !== undefined) return rating.toFixed(1);
  if (moveCount !== undefined)
    return `${countOf(moveCount, 'move')}${timeMs === undefined ? '' : ` in ${formatTime(timeMs)}`}`;
  return timeMs === undefined ? countOf(points, 'point') : formatTime(timeMs);
}

/** Names come last, so that wide and joined characters cannot bend a column. */
function tableOf(
  { ranking, entries, total, everyone = total, next }: RankingPage,
  playerId: string | undefined,
): string[] {
  const rankWidth = Math.max(...entries.map(({ rank }) => String(rank).length));
  const resultWidth = Math.max(...entries.map((entry) => resultOf(entry).length));
  const rows = entries.map((entry) => {
    const { rank, player, perfect } = entry;
    const mark = player.id === playerId ? '>' : ' ';
    return `${mark} ${String(rank).padStart(rankWidth)}  ${resultOf(entry).padStart(resultWidth)}${perfect ? '*' : ' '} ${player.name}`;
  });
  return [
    `${ranking}: ${countOf(total, 'player')}`,
    ...rows,
    ...(entries.some(({ perfect }) => perfect) ? ['* No solution is shorter.'] : []),
    ...(everyone > total ? [`${everyone - total} more with --among everyone.`] : []),
    ...(next ? [`Next page: --cursor ${next}`] : []),
  ];
}

/** Only the server knows which player a host token stands for. */
async function playerIdOf(account: Account): Promise<string | undefined> {
  const { reader } = account;
  if (!reader) return account.player?.id;
  return (await account.asPlayer((client) => client.getToday({ edition: reader.edition }))).player?.id;
}

export async function ranking(args: string[]): Promise<number> {
  const { options, words } = readArguments(args, OPTIONS, 1);
  const period = choice('The period', words[0], PERIODS) ?? 'daily';
  if (period !== 'daily' && (options.by ?? options.difficulty) !== undefined) {
    throw misuse(`--by and --difficulty are for the daily ranking. The ${period} one goes by points.`);
  }
  const { api, league, ...place } = placeOf(options);
  const { edition, reader } = editionAndReader(place.edition);
  if (edition && options.difficulty)
    throw misuse('An edition has one puzzle a day, so it takes no --difficulty.');
  const account = new Account(api, reader);
  const playerId = await playerIdOf(account);
  if (options.me && !playerId)
    throw misuse(`--me needs a player, and nobody has played on ${api} from here.`);

  const asked = choice('--among', options.among, ['people', 'everyone', 'friends']);
  if (asked === 'friends' && !playerId)
    throw misuse(`--among friends needs a player, and nobody has played on ${api} from here.`);
  // A program that reads the JSON gets the API's default.
  const among = asked ?? (options.json ? undefined : 'people');
  if (asked === 'friends') account.client.token = (reader ?? account.player)?.token;
  const page = await account.client.getRanking(period, {
    edition,
    among,
    difficulty: choice('--difficulty', options.difficulty, DIFFICULTIES),
    by: choice('--by', options.by, ['moves', 'time']),
    date: options.date,
    league,
    limit: wholeNumber('--limit', options.limit),
    cursor: options.cursor,
    around: options.me && !options.cursor ? playerId : undefined,
  });
  if (options.json) printJson(page);
  else
    print(
      [...tableOf(page, playerId), ...(page.me === null ? ['You are not in this ranking.'] : [])]
        .map(harmless)
        .join('\n'),
    );
  return EXIT.done;
}

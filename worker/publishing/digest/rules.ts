// A closed day's results. They are read from the rankings each time, so a later ban or deletion shows.
import type { Digest, DigestPuzzle, DigestQuery } from '../../../shared/contract/digest.ts';
import { DIFFICULTIES } from '../../../shared/engine/difficulty.ts';
import { readDraw } from '../../leaderboard/contests/draw.ts';
import { findLeague } from '../../leaderboard/leagues/rules.ts';
import { readHeads } from '../../leaderboard/rankings/summaries.ts';
import { iso } from '../../platform/calendar.ts';
import { isSameSecret } from '../../platform/codes.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Services } from '../../platform/services.ts';
import type { Viewer } from '../../players/identity/names.ts';
import { pastPuzzles, puzzlesBetween } from '../../puzzles/daily/queries.ts';
import { isClosed, presentPuzzle } from '../../puzzles/daily/rules.ts';
import type { PuzzleRow } from '../../puzzles/daily/tables.ts';
import { feedKeyOf } from '../../puzzles/editions/keys.ts';
import { findEdition, MAIN, readEdition } from '../../puzzles/editions/lookup.ts';

const LEADERS = 10;
/** Today, and yesterday in the hour after midnight. */
const MAX_OPEN_DAYS = 2;
const AFTER_EVERY_DATE = '9999-99-99';

/** Whose results they are. */
export type Audience = Pick<Digest, 'edition' | 'league'>;

export async function findAudience(services: Services, query: DigestQuery): Promise<Audience> {
  const edition = query.edition ? await findEdition(services, query.edition) : undefined;
  const league = query.league ? await findLeague(services, query.league) : undefined;
  return {
    ...(edition && { edition: { id: edition.id, title: edition.title } }),
    ...(league && { league: { id: league.id, name: league.name } }),
  };
}

/** A wrong key is refused, or a newsletter would go out under generated names with no word to its editor. */
export async function viewerOfFeedKey(services: Services, edition: string, key: string): Promise<Viewer> {
  const row = await readEdition(services, edition);
  if (row && (await isSameSecret(key, await feedKeyOf(row)))) return row.id;
  throw new Refusal(
    'forbidden',
    "This is not the key of this edition's feed. It changes with the editor key: copy the address from the studio again.",
  );
}

/** A contest's draw is among everyone, so a league's digest leaves it out. */
async function drawWinnerOf(
  services: Services,
  { league }: Audience,
  puzzle: PuzzleRow,
  viewer: Viewer,
): Promise<Pick<DigestPuzzle, 'drawWinner'>> {
  return puzzle.contest && !league
    ? { drawWinner: (await readDraw(services, puzzle, 1, viewer)).winner }
    : {};
}

/** One digest for each date among `puzzles`, in their order. */
async function digestsOf(
  services: Services,
  audience: Audience,
  puzzles: PuzzleRow[],
  viewer: Viewer,
): Promise<Digest[]> {
  const [heads, draws] = await Promise.all([
    readHeads(services, puzzles, { limit: LEADERS, viewer, league: audience.league?.id, among: 'people' }),
    Promise.all(puzzles.map((puzzle) => drawWinnerOf(services, audience, puzzle, viewer))),
  ]);
  const present = (puzzle: PuzzleRow): DigestPuzzle => {
    const { id, difficulty, width, height, optimal, picture } = presentPuzzle(puzzle, services.runtime.now());
    const at = puzzles.indexOf(puzzle);
    const head = heads[at] ?? { total: 0, leaders: [] };
    return { id, difficulty, width, height, optimal, ...(picture && { picture }), ...head, ...draws[at] };
  };
  return [...Map.groupBy(puzzles, ({ date }) => date)].map(([date, ofDay]) => ({
    date,
    closesAt: iso(Math.max(...ofDay.map(({ closesAt }) => closesAt))),
    ...audience,
    puzzles: DIFFICULTIES.flatMap((level) => ofDay.filter((one) => one.difficulty === level)).map(present),
  }));
}

/** The latest closed days that had a puzzle, newest first. */
export async function readLatestDigests(
  services: Services,
  audience: Audience,
  days: number,
  viewer: Viewer,
): Promise<Digest[]> {
  const edition = audience.edition?.id ?? MAIN;
  const now = services.runtime.now();
  const limit = (days + MAX_OPEN_DAYS) * DIFFICULTIES.length;
  const latest = await services.db.all(
    pastPuzzles({ edition, today: AFTER_EVERY_DATE, now, after: '', difficulty: null, limit }),
  );
  const closed = latest.filter((puzzle) => isClosed(puzzle, now));
  const wanted = [...Map.groupBy(closed, ({ date }) => date).values()].slice(0, days);
  return digestsOf(services, audience, wanted.flat(), viewer);
}

async function closedPuzzlesOn(services: Services, edition: string, date: string): Promise<PuzzleRow[]> {
  const puzzles = await services.db.all(puzzlesBetween({ edition, from: date, to: date }));
  const open = puzzles.find((puzzle) => !isClosed(puzzle, services.runtime.now()));
  if (open)
    throw new Refusal('not_found', `${date} has no digest until it closes, at ${iso(open.closesAt)}.`);
  return puzzles;
}

/**
 * The digest of `date`, or of the latest closed day. It refuses a day that is open, or had no puzzle.
 */
export async function readDigest(services: Services, query: DigestQuery, viewer: Viewer): Promise<Digest> {
  const { date, edition = MAIN } = query;
  const audience = await findAudience(services, query);
  const [digest] = date
    ? await digestsOf(services, audience, await closedPuzzlesOn(services, edition, date), viewer)
    : await readLatestDigests(services, audience, 1, viewer);
  if (digest) return digest;
  throw new Refusal(
    'not_found',
    date
      ? `${date} has no digest: it has not closed, or nobody asked for a puzzle that day.`
      : 'No day has closed yet. A day closes an hour after the midnight that ends it.',
  );
}

// Reading games: one with its turns and chat, or a list of them.
import type { PageQuery } from '../../../shared/contract/fields.ts';
import { LATEST_ON_PAGE, SEEN_EVERY_MS } from '../../../shared/contract/game-limits.ts';
import type { GamesQuery } from '../../../shared/contract/game-requests.ts';
import type { GamePage, MyGames, TeamGame, TeamGames } from '../../../shared/contract/games.ts';
import { pageOf, parseCursor } from '../../platform/cursor.ts';
import type { Services } from '../../platform/services.ts';
import { changeGame, noSuchGame } from './change.ts';
import { type Game, isOpenLink, type Seat, seatOf } from './rules/game.ts';
import { isAwaySinceMiss, moverOf, turnBeganAt } from './rules/order.ts';
import { type Contents, viewGame } from './rules/view.ts';
import {
  candidateById,
  gameById,
  gamesListed,
  gamesOfPlayer,
  latestMessages,
  latestTurns,
} from './storage/reads.ts';
import { type GameRow, parseGame } from './storage/stored.ts';
import { markSeen } from './storage/writes.ts';

/** SQLite reads this limit as no limit. */
const NO_LIMIT = -1;
const NEWEST = Number.MAX_SAFE_INTEGER;

/** The first look at one's own turn, or after a missed one, always counts, as it shows that the player has not vanished. */
function isNewsToBeSeen(game: Game, seat: Seat, now: number): boolean {
  const seenAt = seat.seenAt ?? 0;
  if (game.status === 'finished' || seat.role === 'former') return false;
  const isFirstLook = isAwaySinceMiss(seat) || (seat === moverOf(game) && seenAt < turnBeganAt(game));
  return isFirstLook || now - seenAt > SEEN_EVERY_MS;
}

/** Keeps the latest `most` messages of each channel, and names the channels that had more. */
function keepLatest(all: Contents['messages'], most: number): Pick<Contents, 'messages' | 'cutChannels'> {
  const channels = [...new Set(all.map(({ channel }) => channel))];
  const cut = channels.flatMap((name) => all.filter(({ channel }) => channel === name).slice(0, -most));
  return {
    messages: all.filter((one) => !cut.includes(one)),
    cutChannels: cut.map(({ channel }) => channel),
  };
}

interface Reading {
  /** With every turn and message. */
  isWhole?: boolean;
  /** From an invitation link, which the reader asks about. */
  linkCode?: string | undefined;
}

export async function readGame(
  services: Services,
  id: string,
  reader: string | undefined,
  { isWhole, linkCode }: Reading = {},
): Promise<GamePage> {
  const { db, runtime } = services;
  const contents = [
    latestTurns({ id, limit: isWhole ? NO_LIMIT : LATEST_ON_PAGE }),
    // One more than a page shows whether there are older ones.
    latestMessages({ id, limit: isWhole ? NO_LIMIT : LATEST_ON_PAGE + 1 }),
  ] as const;
  let [[known], turns, messages] = await db.batch([gameById({ id }), ...contents]);
  const row = known && (await changeGame(services, id, { known }));
  if (!row) throw noSuchGame();
  if (row !== known) [turns, messages] = await db.batch(contents);

  const game = parseGame(row);
  const now = runtime.now();
  const seat = seatOf(game, reader);
  if (seat && isNewsToBeSeen(game, seat, now)) {
    seat.seenAt = now;
    services.defer(db.all(markSeen({ id, player: seat.playerId, now })));
  }
  const chat = keepLatest(messages, isWhole ? Infinity : LATEST_ON_PAGE);
  const page = viewGame(
    game,
    { offerComment: row.offerComment, turns: turns.reverse(), ...chat },
    reader,
    now,
  );
  return linkCode === undefined
    ? page
    : { ...page, invitation: isOpenLink(game, linkCode) ? 'open' : 'closed' };
}

function summarise({ runtime }: Services, row: GameRow, reader: string | undefined): TeamGame {
  const contents = { offerComment: row.offerComment, turns: [], messages: [], cutChannels: [] };
  const page = viewGame(parseGame(row), contents, reader, runtime.now());
  const { turns: _, messages: __, hasOlderMessages: ___, ...game } = page;
  return game;
}

export async function listGames(
  services: Services,
  reader: string | undefined,
  { list = 'waiting', type, limit, cursor }: GamesQuery & PageQuery,
): Promise<TeamGames> {
  const name = `games:${list}:${type ?? ''}`;
  const [listedAt, id] = parseCursor(name, cursor, [NEWEST, '']);
  const rows = await services.db.all(
    gamesListed({ list, type: type ?? null, listedAt, id, limit: limit + 1 }),
  );
  const { items, next } = pageOf(name, rows, limit, (row) => [row.listedAt, row.id]);
  return { games: items.map((row) => summarise(services, row, reader)), next };
}

/** Their turn first, then invitations, running games, games in setup and finished ones. */
export async function listMyGames(
  services: Services,
  player: string,
  { limit, cursor }: PageQuery,
): Promise<MyGames> {
  const name = `games:${player}`;
  const [urgency, listedAt, id] = parseCursor(name, cursor, [NEWEST, NEWEST, '']);
  const [rows, [me]] = await services.db.batch([
    gamesOfPlayer({ player, urgency, listedAt, id, limit: limit + 1 }),
    candidateById({ id: player, enough: 0 }),
  ]);
  const { items, next } = pageOf(name, rows, limit, (row) => [row.urgency, row.seatedAt, row.id]);
  return { games: items.map((row) => summarise(services, row, player)), next, rating: me?.rating ?? null };
}

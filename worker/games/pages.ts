// Reading games: one with its turns and chat, or a list of them.
import type { PageQuery } from '../../shared/contract/fields.ts';
import { SEEN_EVERY_MS } from '../../shared/contract/game-limits.ts';
import type { GamesQuery } from '../../shared/contract/game-requests.ts';
import type { GamePage, MyGames, TeamGame, TeamGames } from '../../shared/contract/games.ts';
import { pageOf, parseCursor } from '../core/cursor.ts';
import type { Services } from '../services.ts';
import { changeGame, noSuchGame } from './change.ts';
import { type Game, type Seat, seatOf } from './rules/game.ts';
import { isAwaySinceMiss, moverOf, turnBeganAt } from './rules/order.ts';
import { viewGame } from './rules/view.ts';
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

/** Turns on a page, and messages from each channel. */
export const LATEST = 32;
/** SQLite reads this limit as no limit. */
export const WHOLE = -1;
const NEWEST = Number.MAX_SAFE_INTEGER;

/** The first look at one's own turn, or after a missed one, always counts, as it shows that the player has not vanished. */
function isNewsToBeSeen(game: Game, seat: Seat, now: number): boolean {
  const seenAt = seat.seenAt ?? 0;
  if (game.status === 'finished' || seat.role === 'former') return false;
  const isFirstLook = isAwaySinceMiss(seat) || (seat === moverOf(game) && seenAt < turnBeganAt(game));
  return isFirstLook || now - seenAt > SEEN_EVERY_MS;
}

export async function readGame(
  services: Services,
  id: string,
  reader: string | undefined,
  limit: number,
): Promise<GamePage> {
  const { db, runtime } = services;
  const contents = [latestTurns({ id, limit }), latestMessages({ id, limit })] as const;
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
  return viewGame(game, { offerComment: row.offerComment, turns: turns.reverse(), messages }, reader, now);
}

function summarise({ runtime }: Services, row: GameRow, reader: string | undefined): TeamGame {
  const contents = { offerComment: row.offerComment, turns: [], messages: [] };
  const { turns: _, messages: __, ...game } = viewGame(parseGame(row), contents, reader, runtime.now());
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

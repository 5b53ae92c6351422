import type { PageQuery } from '../../contract/fields.ts';
import type {
  GameChange,
  GameRequest,
  GamesQuery,
  MessageRequest,
  OfferRequest,
  TurnRequest,
} from '../../contract/game-requests.ts';
import type { GamePage, GamesStatus, Inbox, MyGames, TeamGames } from '../../contract/games.ts';
import { type Connection, path, request } from '../connection.ts';
import { create } from '../creation.ts';

const signed = true;

export const getGames = (to: Connection, query?: GamesQuery): Promise<TeamGames> =>
  request(to, 'GET', '/games', { signed, query });

export const getMyGames = (to: Connection, query?: Partial<PageQuery>): Promise<MyGames> =>
  request(to, 'GET', '/games/mine', { signed, query });

export const getGamesStatus = (to: Connection): Promise<GamesStatus> =>
  request(to, 'GET', '/games/status', { signed });

export const getNotices = (to: Connection): Promise<Inbox> =>
  request(to, 'GET', '/games/notices', { signed });

export const markNoticesRead = (to: Connection, until?: string): Promise<void> =>
  request(to, 'POST', '/games/notices/read', { signed, body: { until } });

export const createGame = (to: Connection, body: GameRequest): Promise<GamePage> =>
  create(to, '/games', body);

export const getGame = (to: Connection, id: string, code?: string): Promise<GamePage> =>
  request(to, 'GET', path`/games/${id}`, { signed, query: { code } });

export const getGameRecord = (to: Connection, id: string): Promise<GamePage> =>
  request(to, 'GET', path`/games/${id}/record`, { signed });

export const arrangeGame = (to: Connection, id: string, body: GameChange): Promise<GamePage> =>
  request(to, 'PATCH', path`/games/${id}`, { signed, body });

export const deleteGame = (to: Connection, id: string): Promise<void> =>
  request(to, 'DELETE', path`/games/${id}`, { signed });

export const invite = (to: Connection, id: string, slot: number, playerId?: string): Promise<GamePage> =>
  request(to, 'PUT', path`/games/${id}/slots/${slot}/invitation`, { signed, body: { playerId } });

export const remindInvited = (to: Connection, id: string, slot: number): Promise<GamePage> =>
  request(to, 'POST', path`/games/${id}/slots/${slot}/invitation/reminder`, { signed });

export const withdrawInvitation = (to: Connection, id: string, slot: number): Promise<GamePage> =>
  request(to, 'DELETE', path`/games/${id}/slots/${slot}/invitation`, { signed });

export const openOffer = (to: Connection, id: string, body: OfferRequest): Promise<GamePage> =>
  request(to, 'PUT', path`/games/${id}/offer`, { signed, body });

export const withdrawOffer = (to: Connection, id: string): Promise<GamePage> =>
  request(to, 'DELETE', path`/games/${id}/offer`, { signed });

export const joinGame = (to: Connection, id: string, code?: string): Promise<GamePage> =>
  request(to, 'PUT', path`/games/${id}/players/me`, { signed, body: { code } });

export const leaveGame = (to: Connection, id: string, code?: string): Promise<GamePage> =>
  request(to, 'DELETE', path`/games/${id}/players/me`, { signed, query: { code } });

export const removePlayer = (to: Connection, id: string, playerId: string): Promise<GamePage> =>
  request(to, 'DELETE', path`/games/${id}/players/${playerId}`, { signed });

export const startGame = (to: Connection, id: string): Promise<GamePage> =>
  request(to, 'POST', path`/games/${id}/start`, { signed });

export const playTurn = (to: Connection, id: string, body: TurnRequest): Promise<GamePage> =>
  request(to, 'POST', path`/games/${id}/turns`, { signed, body });

export const resignGame = (to: Connection, id: string): Promise<GamePage> =>
  request(to, 'POST', path`/games/${id}/resignation`, { signed });

export const sendMessage = (to: Connection, id: string, body: MessageRequest): Promise<GamePage> =>
  create(to, path`/games/${id}/messages`, body);

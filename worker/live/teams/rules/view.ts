// What a reader may see of a game. Every reply that tells of one is made by `viewGame`.
import { SEEN_EVERY_MS } from '../../../../shared/contract/game-limits.ts';
import type {
  GamePage,
  Message,
  Offer,
  Slot,
  Team,
  TeamGame,
  Turn,
} from '../../../../shared/contract/games.ts';
import type { PlayerName } from '../../../../shared/contract/players.ts';
import { iso } from '../../../platform/calendar.ts';
import { channelOf } from './chat.ts';
import type { MessageRow, TurnRow } from './draft.ts';
import {
  type Game,
  handicapOf,
  hasSolved,
  holderOf,
  inviteeOf,
  linkOf,
  seatOf,
  slotsOf,
  stateOfTeam,
  teamNumbers,
  teamOf,
} from './game.ts';
import { averageRating, suggestHandicap } from './handicap.ts';
import { hasVanished, nextSlot, slotToMove, turnNumber } from './order.ts';
import { whatIsMissing } from './setup.ts';

/** A name is null for a player who is banned or deleted. */
type Named<Row> = Row & { name: string | null };

/** A game's words and moves, whoever they are meant for. */
export interface Contents {
  offerComment: string | null;
  turns: Named<TurnRow & { comment: string | null }>[];
  messages: Named<MessageRow>[];
  /** The channels that have older messages than these. */
  cutChannels: MessageRow['channel'][];
}

function person(one: Named<{ playerId: string | null }> | undefined): PlayerName | null {
  return one?.playerId && one.name !== null ? { id: one.playerId, name: one.name } : null;
}

function roleOf(game: Game, reader: string | undefined): TeamGame['me'] {
  const seat = seatOf(game, reader);
  if (!seat || seat.role === 'former' || seat.name === null)
    return { role: 'stranger', team: null, slot: null, ...(seat?.removed && { removed: true }) };
  return { role: seat.master ? 'master' : seat.role, team: teamOf(game, seat.slot), slot: seat.slot };
}

function viewSlot(game: Game, number: number, isMaster: boolean, now: number): Slot {
  const [holder, invitee, link] = [holderOf(game, number), inviteeOf(game, number), linkOf(game, number)];
  const player = person(holder);
  const shown = player ? holder : person(invitee) && invitee;
  const sentAt = link?.sentAt ?? invitee?.invitedAt;
  return {
    number,
    status: player ? 'joined' : sentAt === undefined ? 'empty' : 'reserved',
    player,
    master: !!player && !!holder?.master,
    rating: shown?.rating ?? null,
    lastSeenAt: shown?.seenAt ? iso(shown.seenAt - (shown.seenAt % SEEN_EVERY_MS)) : null,
    vanished: hasVanished(game, number, now),
    invitation:
      sentAt === undefined
        ? null
        : { player: person(invitee), code: (isMaster && link?.code) || null, sentAt: iso(sentAt) },
  };
}

function viewOffer({ digest: _, ...terms }: NonNullable<Game['offer']>, comment: string | null): Offer {
  return { ...terms, comment };
}

/**
 * While two teams play, each one's board, moves and comments are its own. Chat is for the game's people,
 * and a team's chat for that team, for good. A link's code is for the master.
 */
export function viewGame(game: Game, contents: Contents, reader: string | undefined, now: number): GamePage {
  const { id, status, settings, offer } = game;
  const me = roleOf(game, reader);
  const myTeam = me.role === 'invited' ? null : me.team;
  const sees = (team: number): boolean =>
    status === 'finished' || (status === 'running' && (settings.type === 'zen' || team === myTeam));
  const hears = (channel: MessageRow['channel']): boolean =>
    channel === 'everyone' ? me.role !== 'stranger' : myTeam !== null && channel === channelOf(myTeam);

  const viewTeam = (number: number): Team => ({
    number,
    slots: slotsOf(game, number).map((slot) => viewSlot(game, slot, me.role === 'master', now)),
    averageRating: averageRating(game, number),
    handicap: handicapOf(game, number),
    solved: hasSolved(game, number),
    tiles: sees(number) ? [...stateOfTeam(game, number).tiles] : null,
    moveCount: sees(number) ? stateOfTeam(game, number).moveCount : null,
  });
  const viewTurn = (turn: Contents['turns'][number]): Turn => ({
    number: turn.number,
    team: turn.team,
    player: person(turn),
    skipped: turn.moves === '',
    moves: sees(turn.team) ? turn.moves : null,
    comment: sees(turn.team) && person(turn) ? turn.comment : null,
    playedAt: iso(turn.playedAt),
  });
  const viewMessage = (message: Contents['messages'][number]): Message[] => {
    const { id, channel, text, sentAt } = message;
    const player = person(message);
    const to = channel === 'everyone' ? channel : 'team';
    return player && hears(channel) ? [{ id, player, to, text, sentAt: iso(sentAt) }] : [];
  };

  return {
    id,
    status,
    settings,
    createdAt: iso(game.createdAt),
    me,
    teams: teamNumbers(game).map(viewTeam),
    offer: offer ? viewOffer(offer, contents.offerComment) : null,
    suggestedHandicap: suggestHandicap(game),
    missing: whatIsMissing(game),
    turn:
      status === 'running'
        ? {
            number: turnNumber(game),
            slot: slotToMove(game),
            nextSlot: nextSlot(game),
            deadline: iso(game.deadline),
          }
        : null,
    scramble: game.scramble && teamNumbers(game).some(sees) ? [...game.scramble] : null,
    optimal: game.optimal ?? null,
    result: game.result ?? null,
    resignedBy: person(game.seats.find(({ resigned }) => resigned)),
    turns: contents.turns.map(viewTurn),
    messages: contents.messages.flatMap(viewMessage),
    hasOlderMessages: contents.cutChannels.some(hears),
  };
}

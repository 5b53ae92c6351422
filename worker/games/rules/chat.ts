import type { Message } from '../../../shared/contract/games.ts';
import { MINUTE } from '../../core/calendar.ts';
import { Refusal } from '../../core/refusal.ts';
import { assertPlayer, type Draft, type MessageRow } from './draft.ts';
import { type Seat, teamOf } from './game.ts';

const MOST_BY_A_PLAYER = 250;
const MOST_IN_A_GAME = 2000;
/** The same words again within this time are a retry, and under the same key at any time. */
const REPEAT_MS = MINUTE;

export function channelOf(team: number): MessageRow['channel'] {
  return team === 1 ? 'team1' : 'team2';
}

/** Gives the message's number. */
export function write(draft: Draft, author: Seat, channel: MessageRow['channel'], text: string): number {
  const { game, now } = draft;
  author.messageCount = (author.messageCount ?? 0) + 1;
  const number = ++game.messageCount;
  if (author.messageCount > MOST_BY_A_PLAYER || number > MOST_IN_A_GAME) {
    throw new Refusal(
      'conflict',
      `A game holds ${MOST_IN_A_GAME} messages, and ${MOST_BY_A_PLAYER} from any one player.`,
    );
  }
  draft.messages.push({ channel, number, playerId: author.playerId, sentAt: now, text });
  return number;
}

export function say(
  draft: Draft,
  playerId: string,
  { to, text }: Pick<Message, 'to' | 'text'>,
  { digest, key }: { digest: string; key: string },
): void {
  const { game, now } = draft;
  const author = assertPlayer(game, playerId);
  if (to === 'team' && game.status === 'setup') {
    throw new Refusal('conflict', 'Teams can still change, so until the start a message goes to everyone.');
  }
  const last = author.lastMessage;
  if (last?.digest === digest && (last.key === key || now - last.sentAt < REPEAT_MS)) return;
  author.lastMessage = { digest, sentAt: now, key };
  write(draft, author, to === 'team' ? channelOf(teamOf(game, author.slot)) : 'everyone', text);
}

import type { Message } from '../../../../shared/contract/games.ts';
import { MINUTE } from '../../../platform/calendar.ts';
import { Refusal } from '../../../platform/refusal.ts';
import { assertPlayer, type Draft, type MessageRow } from './draft.ts';
import { type Seat, teamOf } from './game.ts';

const MAX_BY_A_PLAYER = 250;
const MAX_IN_A_GAME = 2000;
/** Without a retry key, the same words again within this time are a retry. */
const REPEAT_MS = MINUTE;
/** A retry is recognised if it repeats one of this many latest messages by the player. */
const REMEMBERED = 10;

export function channelOf(team: number): MessageRow['channel'] {
  return team === 1 ? 'team1' : 'team2';
}

/** Gives the message's number. */
export function write(draft: Draft, author: Seat, channel: MessageRow['channel'], text: string): number {
  const { game, now } = draft;
  author.messageCount = (author.messageCount ?? 0) + 1;
  const number = ++game.messageCount;
  if (author.messageCount > MAX_BY_A_PLAYER || number > MAX_IN_A_GAME) {
    throw new Refusal(
      'conflict',
      `A game holds ${MAX_IN_A_GAME} messages, and ${MAX_BY_A_PLAYER} from any one player.`,
      { reason: 'chat_full' },
    );
  }
  draft.messages.push({ channel, number, playerId: author.playerId, sentAt: now, text });
  return number;
}

/** `digest` is a hash of the request. `keyed` says that the hash includes a retry key. */
export function say(
  draft: Draft,
  playerId: string,
  { to, text }: Pick<Message, 'to' | 'text'>,
  { digest, keyed }: { digest: string; keyed: boolean },
): void {
  const { game, now } = draft;
  const author = assertPlayer(game, playerId);
  if (to === 'team' && game.status === 'setup') {
    throw new Refusal('conflict', 'Teams can still change, so until the start a message goes to everyone.');
  }
  const latest = author.lastMessages ?? [];
  if (latest.some((sent) => sent.digest === digest && (keyed || now - sent.sentAt < REPEAT_MS))) return;
  author.lastMessages = [...latest, { digest, sentAt: now }].slice(-REMEMBERED);
  write(draft, author, to === 'team' ? channelOf(teamOf(game, author.slot)) : 'everyone', text);
}

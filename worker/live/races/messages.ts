import { ClientMessage } from '../../../shared/contract/race-messages.ts';
import { Refusal } from '../../platform/refusal.ts';

/** Room for a whole round's moves, sent again at once. */
const MAX_MESSAGE_CHARACTERS = 12_000;

/** Gives a refusal that never quotes the message, which may hold a token. */
export function readMessage(data: string | ArrayBuffer): ClientMessage {
  if (typeof data !== 'string') throw new Refusal('invalid_request', 'A message is JSON text, not binary.');
  if (data.length > MAX_MESSAGE_CHARACTERS) {
    throw new Refusal('too_large', `A message holds at most ${MAX_MESSAGE_CHARACTERS} characters.`);
  }
  let json: unknown;
  try {
    json = JSON.parse(data);
  } catch {
    throw new Refusal('invalid_request', 'This message is not JSON.');
  }
  const { data: message, error } = ClientMessage.safeParse(json);
  if (message) return message;
  const [issue] = error.issues;
  throw new Refusal(
    'invalid_request',
    `The message's "${issue?.path.join('.') || 'type'}" is wrong: ${issue?.message}.`,
  );
}

// One attempt to hand a message to a receiver, signed as the Standard Webhooks specification says.
import { Webhook as Signer } from 'standardwebhooks';
import type { Env } from '../../platform/services.ts';
import { faultOfReceiver } from './address.ts';
import type { WebhookRow } from './tables.ts';

const TIMEOUT_SECONDS = 15;

export interface Answer {
  /** Null if the receiver gave none. */
  status: number | null;
  /** For the log. It holds nothing of the receiver's body, or a webhook could be used to read other servers. */
  detail: string;
}

function describeStatus(status: number): string {
  const isRedirect = status >= 300 && status < 400;
  return `The receiver answered ${status}.${isRedirect ? ' Redirects are not followed.' : ''}`;
}

export async function post(env: Env, { url, secret }: WebhookRow, id: string, body: string): Promise<Answer> {
  // A database may have moved here from a machine where loopback was allowed.
  const fault = faultOfReceiver(env, new URL(url));
  if (fault) return { status: null, detail: `The receiver's address ${fault}.` };

  // Not the runtime's clock: the receiver compares this with its own.
  const sentAt = new Date();
  const headers = {
    'Content-Type': 'application/json',
    'User-Agent': 'Slideboard',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(sentAt.getTime() / 1000)),
    'webhook-signature': new Signer(secret).sign(id, sentAt, body),
  };
  // Unlike AbortSignal.timeout, this timer can be cleared, so it keeps no object awake.
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_SECONDS * 1000);
  try {
    const reply = await fetch(url, {
      method: 'POST',
      headers,
      body,
      redirect: 'manual',
      signal: timeout.signal,
    });
    await reply.body?.cancel().catch(() => {});
    return { status: reply.status, detail: describeStatus(reply.status) };
  } catch {
    const detail = timeout.signal.aborted
      ? `The receiver did not answer within ${TIMEOUT_SECONDS} seconds.`
      : 'The receiver could not be reached.';
    return { status: null, detail };
  } finally {
    clearTimeout(timer);
  }
}

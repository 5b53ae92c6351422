import type { Context } from 'hono';
import { callWithRetry } from '../objects.ts';
import { Refusal } from '../refusal.ts';
import { spendAddressWrite } from './rate-limit.ts';

/** Hands a WebSocket request on to a Durable Object, and nothing else of it. */
export async function upgrade(
  c: Context,
  object: () => { fetch(request: Request): Promise<Response> },
): Promise<Response> {
  // Hono routes HEAD as GET, and the runtime cannot open a WebSocket on that.
  if (c.req.method !== 'GET' || c.req.header('Upgrade')?.toLowerCase() !== 'websocket') {
    throw new Refusal('invalid_request', 'This address takes a WebSocket.');
  }
  await spendAddressWrite(c);
  const { webSocket, status } = await callWithRetry(c.get('services').runtime, () =>
    object().fetch(new Request('https://object/', { headers: { Upgrade: 'websocket' } })),
  );
  if (webSocket) return new Response(null, { status: 101, webSocket });
  if (status === 404) throw new Refusal('not_found', 'There is nothing here to connect to any more.');
  throw new Refusal('unavailable', 'Too many are connected. Try again later.', { retryAfter: 30 });
}

/** Accepts a hibernating WebSocket. The runtime answers "ping" with "pong" without waking the object. */
export function acceptSocket(state: DurableObjectState, attachment: object): Response {
  const { 0: client, 1: server } = new WebSocketPair();
  state.setWebSocketAutoResponse(new WebSocketRequestResponsePair('ping', 'pong'));
  state.acceptWebSocket(server);
  server.serializeAttachment(attachment);
  return new Response(null, { status: 101, webSocket: client });
}

/** A socket may close at any moment, which is no fault. */
export function sendText(socket: WebSocket, text: string): void {
  try {
    socket.send(text);
  } catch {
    // Its close event follows.
  }
}

export function closeSocket(socket: WebSocket, code: number = 1000, reason?: string): void {
  try {
    socket.close(code, reason);
  } catch {
    // It is closed already.
  }
}

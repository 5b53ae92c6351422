import { once } from 'node:events';
import { createServer } from 'node:http';
import { Webhook } from 'standardwebhooks';

/**
 * A receiver on loopback. It verifies each request with the secret in `secrets` for its path, keeps it, and
 * leaves the reply to `answer(message, response)`.
 */
export async function webhookReceiver(answer) {
  const [secrets, messages, unverified] = [new Map(), [], []];
  const server = createServer(async (request, response) => {
    const { url: path, headers } = request;
    const chunks = await request.toArray().catch(() => undefined);
    // The sender was killed in the middle of its request.
    if (!chunks) return;
    let body = null;
    try {
      body = new Webhook(secrets.get(path)).verify(Buffer.concat(chunks), headers);
    } catch (error) {
      unverified.push(`${path}: ${error.message}`);
      return void response.writeHead(401).end();
    }
    const message = { path, id: headers['webhook-id'], body };
    messages.push(message);
    answer(message, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    secrets,
    messages,
    unverified,
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}

// The clocked Worker, with a way to copy a room's storage out and in. Only the release tests bundle this entry.
import worker, { RaceRoom as Room } from '../support/clocked-worker.ts';

export { GameClock, Solver, Upkeep, WebhookSender } from '../support/clocked-worker.ts';

export class RaceRoom extends Room {
  async copy(entries) {
    const { storage } = this.ctx;
    if (!entries) return Object.fromEntries(storage.kv.list());
    for (const [key, value] of Object.entries(entries)) storage.kv.put(key, value);
    return entries;
  }
}

export default {
  ...worker,
  async fetch(request, env, context) {
    const code = /^\/room-storage\/(\w+)$/.exec(new URL(request.url).pathname)?.[1];
    if (!code) return worker.fetch(request, env, context);
    const entries = request.method === 'PUT' && (await request.json());
    return Response.json(await env.RACE_ROOMS.getByName(code.toLowerCase()).copy(entries));
  },
};

// The clocked Worker, with a way to copy an object's storage out and in. Only the release tests bundle this entry.
import { upkeepOf } from '../../worker/platform/services.ts';
import worker, * as clocked from '../support/clocked-worker.ts';

export { GameClock, Solver, WebhookSender } from '../support/clocked-worker.ts';

const opened = (Closed) =>
  class extends Closed {
    async copy(entries) {
      const { storage } = this.ctx;
      if (!entries) return Object.fromEntries(storage.kv.list());
      for (const [key, value] of Object.entries(entries)) storage.kv.put(key, value);
      return entries;
    }
  };

export const RaceRoom = opened(clocked.RaceRoom);
export const Upkeep = opened(clocked.Upkeep);

export default {
  ...worker,
  async fetch(request, env, context) {
    const { pathname } = new URL(request.url);
    if (pathname === '/run-upkeep') return new Response(await upkeepOf(env).run());
    const [isCopy, code] = /^\/(?:room-storage\/(\w+)|watch-storage)$/.exec(pathname) ?? [];
    if (!isCopy) return worker.fetch(request, env, context);
    const object = code ? env.RACE_ROOMS.getByName(code.toLowerCase()) : upkeepOf(env);
    return Response.json(await object.copy(request.method === 'PUT' && (await request.json())));
  },
};

import { env } from 'cloudflare:workers';
import { createApp, createWorker } from './app.ts';
import { systemRuntime } from './platform/runtime.ts';
import { warmUp } from './warm-up.ts';

export { RaceRoom } from './live/races/room.ts';
// The names of Durable Object classes are public: operators' configurations and stored objects go by them.
export { GameClock } from './live/teams/clock.ts';
export { WebhookSender } from './publishing/webhooks/sender.ts';
export { Solver } from './puzzles/daily/solver.ts';
export { Upkeep } from './upkeep.ts';

const app = createApp(systemRuntime);
await warmUp(app, env);

export default createWorker(systemRuntime, app);

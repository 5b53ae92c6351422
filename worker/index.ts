import { env } from 'cloudflare:workers';
import { createApp, createWorker } from './app.ts';
import { systemRuntime } from './core/runtime.ts';
import { warmUp } from './warm-up.ts';

// The names of Durable Object classes are public: operators' configurations and stored objects go by them.
export { GameClock } from './games/index.ts';
export { Solver } from './puzzles/index.ts';
export { RaceRoom } from './races/index.ts';
export { WebhookSender } from './webhooks/index.ts';

const app = createApp(systemRuntime);
warmUp(app, env);

export default createWorker(systemRuntime, app);

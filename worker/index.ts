import { createWorker } from './app.ts';
import { systemRuntime } from './core/services.ts';

export default createWorker(systemRuntime);

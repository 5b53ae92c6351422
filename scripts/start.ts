import { bundleWorker } from './build/worker.ts';
import { launch } from './local/launch.ts';

await launch(await bundleWorker('worker/index.ts'));

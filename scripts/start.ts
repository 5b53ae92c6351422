import { launch } from '../cli/local/launch.ts';
import { bundleWorker } from './build/worker.ts';

await launch(await bundleWorker('worker/index.ts'));

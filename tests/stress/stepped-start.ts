// `npm start`, for the Worker whose clock a test steps.
import { launch } from '../../cli/local/launch.ts';
import { bundleWorker } from '../../scripts/build/worker.ts';

await launch(await bundleWorker('tests/stress/stepped-worker.ts'));

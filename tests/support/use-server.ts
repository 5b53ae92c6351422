import { beforeEach } from 'vitest';
import { liveServer } from './live-server.ts';
import { seedOf } from './test-seed.ts';

let shared = null;

/** One server for all the files that this process runs. Miniflare stops it when the process ends. */
export function sharedServer() {
  shared ??= liveServer();
  return shared;
}

/** For a test file: the shared server, made new before each test, with its clock `at` an instant or real. */
export function useServer(at?) {
  beforeEach(async ({ task }) => (await sharedServer()).reset(seedOf(task), at));
  return sharedServer();
}

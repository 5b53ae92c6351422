// Runs before every Worker test, which then gets the same boards and ids in every run, alone or with others.
import { beforeEach } from 'vitest';
import { systemRuntime } from '../../worker/platform/runtime.ts';
import { seededBytes } from '../support/seeded-bytes.ts';
import { seedOf } from '../support/test-seed.ts';

function reseed(task?) {
  systemRuntime.randomBytes = seededBytes(seedOf(task));
}

// For what a file sets up before its first test.
reseed();
beforeEach(({ task }) => reseed(task));

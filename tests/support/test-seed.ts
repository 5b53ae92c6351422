import { inject } from 'vitest';

/** What the server draws a test's boards and ids from: TEST_SEED, and the test's name. */
export const seedOf = (task) => `${inject('seed')} ${task?.fullTestName}`;

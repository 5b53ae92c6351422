// Runs after every Worker test file. Files share one runtime, so a Durable Object that was left
// with an alarm would later write to the database of another file's test.
import { reset } from 'cloudflare:test';
import { afterAll } from 'vitest';

afterAll(() => reset());

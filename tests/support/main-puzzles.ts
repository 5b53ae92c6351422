import { generatePuzzles } from '../../worker/puzzles/daily/generate.ts';
import { seededBytes } from './seeded-bytes.ts';

const MAIN = { id: '', width: 4, height: 4, hasAllLevels: true, scramble: 'walk' };

/** The three main puzzles of `count` days, as the Worker would generate them. */
export async function mainPuzzles(seed, count) {
  const runtime = { now: () => 0, randomBytes: seededBytes(seed) };
  const days = [];
  while (days.length < count)
    days.push(await generatePuzzles(runtime, MAIN, { date: '2026-12-25', endsAt: 0 }, undefined));
  return days;
}

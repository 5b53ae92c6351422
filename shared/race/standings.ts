import type { Racer } from '../contract/race-messages.ts';

const TIERS: Record<Racer['status'], number> = { finished: 0, racing: 1, gave_up: 2, timed_out: 2 };

function compare(a: Racer, b: Racer): number {
  if (TIERS[a.status] !== TIERS[b.status]) return TIERS[a.status] - TIERS[b.status];
  if (a.status === 'finished') return (a.timeMs ?? 0) - (b.timeMs ?? 0) || a.moveCount - b.moveCount;
  return a.status === 'racing' ? b.progress - a.progress : 0;
}

/** Those who finished, by time; those who race, by progress; and the rest, who share the last rank. */
export function rankRacers<One extends Racer>(racers: readonly One[]): (One & { rank: number })[] {
  let rank = 0;
  return racers.toSorted(compare).map((racer, at, sorted) => {
    const before = sorted[at - 1];
    if (!before || compare(before, racer) !== 0) rank = at + 1;
    return { ...racer, rank };
  });
}

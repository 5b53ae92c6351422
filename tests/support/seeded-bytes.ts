import { seeded } from '../../shared/engine/random.ts';

/** A repeatable `randomBytes`. Each length has its own stream, so one more id or retry changes no board. */
export function seededBytes(seed) {
  const streams = {};
  return (length) => {
    streams[length] ??= seeded(`${seed} ${length}`);
    return Uint8Array.from({ length }, () => streams[length](256));
  };
}

/** A duration as a game's clock shows it: `0:07.3`, `12:41.0` or `1:02:41.0`. */
export function formatTime(ms: number): string {
  const tenths = Math.floor(Math.max(0, ms) / 100);
  const two = (value: number): string => String(Math.floor(value) % 60).padStart(2, '0');
  const minutes = Math.floor(tenths / 600);
  const lead = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`;
  return `${lead}:${two(tenths / 10)}.${tenths % 10}`;
}

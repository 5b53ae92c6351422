/** Gives a whole number from 0 to `bound` - 1. */
type Random = (bound: number) => number;

/**
 * A repeatable stream for any text: Chris Doty-Humphrey's SFC32, with the seed stirred in a UTF-16 unit
 * at a time. A seed must yield the same board for ever, so nothing here may change.
 */
export function seeded(seed: string): Random {
  let a = 0x243f6a88;
  let b = 0x85a308d3;
  let c = 0x13198a2e;
  let counter = 1;
  const next = (): number => {
    const sum = (a + b + counter++) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + sum) | 0;
    return sum >>> 0;
  };
  // Text that looks the same gives the same board, however a keyboard composed its accents.
  const text = seed.normalize('NFC');
  for (let at = 0; at < text.length; at++) {
    a ^= Math.imul(text.charCodeAt(at) + 1, 0x9e3779b1);
    next();
    next();
  }
  for (let round = 0; round < 16; round++) next();
  return (bound) => Math.floor((next() / 2 ** 32) * bound);
}

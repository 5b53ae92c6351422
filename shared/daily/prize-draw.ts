// A contest's draw. docs/contests.md gives the method, which can never change: past draws are checked by it.

export async function sha256Hex(text: string): Promise<string> {
  const bytes = new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text)));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/**
 * The first `places` of the draw. Each place takes one id out of the sorted entrants that are left, so the
 * cost goes by the places and not by the entrants. A remainder of 256 bits has no bias that could be measured.
 */
export async function drawOrder(
  secret: string,
  entrants: readonly string[],
  places: number,
): Promise<string[]> {
  const left = entrants.toSorted();
  const hashes = await Promise.all(left.slice(0, places).map((_, at) => sha256Hex(`${secret}:${at + 1}`)));
  return hashes.flatMap((hash) => left.splice(Number(BigInt(`0x${hash}`) % BigInt(left.length)), 1));
}

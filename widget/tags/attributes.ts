// A property holds whatever a page or a framework gave it. These read it as people write it.

/** Trimmed, or undefined if it is not set. Frameworks also pass numbers and booleans. */
export function readText(value: unknown): string | undefined {
  return value == null || value === false || value === 'false' ? undefined : String(value).trim();
}

/** On when present, unless its value is `false`. */
export function readFlag(value: unknown): boolean {
  return readText(value) !== undefined;
}

/** One of `words`, in any letter case. */
export function readChoice<Word extends string>(value: unknown, words: readonly Word[]): Word | undefined {
  return words.find((word) => word === readText(value)?.toLowerCase());
}

/** Ids are read in any letter case. An empty one is none. */
export function readId(value: unknown): string | undefined {
  return readText(value)?.toLowerCase() || undefined;
}

/** The API's address, without `/api/v1`. */
export function readApi(value: string): string {
  // "example.com" is a host, not a path on this site.
  const address = /^[\w-]+[.:]\w/.test(value) ? `//${value}` : value;
  if (!URL.canParse(address, document.baseURI)) return value;
  return new URL(address, document.baseURI).href.replace(/(\/api\/v1)?\/*$/, '');
}

/** A name for the middle of a sentence. Bare, one that runs right to left would reorder the words around it. */
export function isolate(name: string): string {
  return `\u2068${name}\u2069`;
}

/** In English, for a noun whose plural ends in "s". */
export function countOf(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

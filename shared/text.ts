/** A name for the middle of a sentence. Bare, one that runs right to left would reorder the words around it. */
export function isolate(name: string): string {
  return `\u2068${name}\u2069`;
}

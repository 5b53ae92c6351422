/** The attributes that say which board `<slideboard-practice>` opens with, as they were written. */
export type Opening = Record<
  'size' | 'difficulty' | 'seed' | 'kind' | 'scramble' | 'date' | 'autostart',
  string | undefined
>;

/** Whether they name one board. Such a board is the same for everyone, whatever they chose last. */
export function namesBoard({ seed, scramble, date }: Opening): boolean {
  return !!(seed || scramble || date);
}

/** Tells which attributes a saved game was begun under. This text is stored, so keep its form. */
export function signatureOf({ size, difficulty, seed, scramble, date, autostart }: Opening): string {
  return JSON.stringify([size, difficulty, seed, scramble, date, autostart]);
}

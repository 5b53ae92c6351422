/** The attributes that say which board `<slideboard-practice>` opens with, as they were written. */
export type Opening = Record<
  'size' | 'difficulty' | 'seed' | 'scramble' | 'date' | 'autostart',
  string | undefined
>;

/** A saved game is resumed only under the attributes that it was begun with. This text is stored, so keep its form. */
export function signatureOf({ size, difficulty, seed, scramble, date, autostart }: Opening): string {
  return JSON.stringify([size, difficulty, seed, scramble, date, autostart]);
}

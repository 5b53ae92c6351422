import { isOffensive } from './offensive.ts';
import { Refusal } from './refusal.ts';

const MAX_NAME_CHARACTERS = 24;
const MAX_NAME_BYTES = 1024;

/** Control characters, line breaks, halves of surrogate pairs, and what overrides the direction of text. */
const FORBIDDEN = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u;
/** Anything but spaces, bare accents, fillers and the blank Braille cell. */
const VISIBLE = /[^\p{Z}\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]/u;

/** Characters as a reader counts them: a family emoji is one. */
function isLongerThan(text: string, characters: number): boolean {
  return text.length > characters && [...new Intl.Segmenter().segment(text)].length > characters;
}

function faultOfName(name: string): string | undefined {
  const tooLong = `is too long: it may have ${MAX_NAME_CHARACTERS} characters, and ${MAX_NAME_BYTES} bytes`;
  if (new TextEncoder().encode(name).length > MAX_NAME_BYTES) return tooLong;
  if (FORBIDDEN.test(name)) return 'holds a control or direction-override character: type it as plain text';
  if (!VISIBLE.test(name)) return 'is empty or invisible: give it a letter, a digit or a symbol';
  if (isLongerThan(name, MAX_NAME_CHARACTERS)) return tooLong;
  if (isOffensive(name)) return 'may offend other players: choose another';
  return undefined;
}

/** A name that others will see, as typed but for the spaces around it. */
export function checkName(typed: string): string {
  const name = typed.trim();
  const fault = faultOfName(name);
  if (fault) throw new Refusal('invalid_name', `This name ${fault}.`);
  return name;
}

/** Text without case or accents, so that a search for "jose" finds José. */
export function searchKey(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

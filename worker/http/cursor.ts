import { Refusal } from '../core/refusal.ts';

type Part = string | number;
type Shape<Parts extends Part[]> = { [At in keyof Parts]: Parts[At] extends number ? 'number' : 'string' };

/** A place in the list named `list`, as text that is safe in a URL. Parts must be ASCII. */
export function makeCursor(list: string, parts: Part[]): string {
  return btoa(JSON.stringify([list, ...parts]))
    .replace(/\+/g, '-')
    .replace(/\//g, '_')
    .replace(/=/g, '');
}

function decode(cursor: string): unknown {
  try {
    return JSON.parse(atob(cursor.replace(/-/g, '+').replace(/_/g, '/')));
  } catch {
    return undefined;
  }
}

/** Reads what `makeCursor` wrote for the same list, and refuses anything else. */
export function parseCursor<Parts extends Part[]>(list: string, cursor: string, shape: Shape<Parts>): Parts {
  const decoded = decode(cursor);
  const [owner, ...parts]: unknown[] = Array.isArray(decoded) ? decoded : [];
  if (typeof owner === 'string' && owner !== list) {
    throw new Refusal(
      'invalid_request',
      'This cursor belongs to another list. Send it with the parameters of the page that gave it, and with its date if the day has turned since.',
    );
  }
  const fits = (part: unknown, at: number): boolean =>
    (shape as string[])[at] === 'number' ? Number.isSafeInteger(part) : typeof part === 'string';
  if (owner !== list || parts.length !== shape.length || !parts.every(fits)) {
    throw new Refusal(
      'invalid_request',
      'The parameter "cursor" must be the `next` of an earlier page, unchanged.',
    );
  }
  return parts as Parts;
}

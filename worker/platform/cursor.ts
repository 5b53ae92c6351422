import { decodeBase64Url, encodeBase64Url } from 'hono/utils/encode';
import { Refusal } from './refusal.ts';

type Part = string | number;
type Widened<Parts extends Part[]> = { [At in keyof Parts]: Parts[At] extends number ? number : string };

/** A place in the list named `list`, as text that is safe in a URL. */
function makeCursor(list: string, parts: Part[]): string {
  return encodeBase64Url(new TextEncoder().encode(JSON.stringify([list, ...parts])).buffer).replaceAll(
    '=',
    '',
  );
}

export function unknownCursor(): Refusal {
  return new Refusal(
    'invalid_request',
    'The parameter "cursor" must be the `next` of an earlier page, unchanged.',
  );
}

function decode(cursor: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(decodeBase64Url(cursor)));
  } catch {
    return undefined;
  }
}

/** Reads what `pageOf` wrote for the same list, and refuses anything else. With no cursor, gives `start`. */
export function parseCursor<const Parts extends Part[]>(
  list: string,
  cursor: string | undefined,
  start: Parts,
): Widened<Parts> {
  if (!cursor) return start as Widened<Parts>;
  const decoded = decode(cursor);
  const [owner, ...parts]: unknown[] = Array.isArray(decoded) ? decoded : [];
  if (typeof owner === 'string' && owner !== list) {
    throw new Refusal(
      'invalid_request',
      'This cursor belongs to another list. Send it with the parameters of the page that gave it, and with its date if the day has turned since.',
    );
  }
  const fits = (part: unknown, at: number): boolean =>
    typeof start[at] === 'number' ? Number.isSafeInteger(part) : typeof part === 'string';
  if (owner !== list || parts.length !== start.length || !parts.every(fits)) throw unknownCursor();
  return parts as Widened<Parts>;
}

/** A page out of `rows`, which were read one past `limit` to show whether there is a next page. */
export function pageOf<Row>(
  list: string,
  rows: Row[],
  limit: number,
  placeOf: (row: Row) => Part[],
): { items: Row[]; next: string | null } {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit), next: last ? makeCursor(list, placeOf(last)) : null };
}

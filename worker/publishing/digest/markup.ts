// What the feed's XML and its entries' HTML share.
import type { Audience } from './rules.ts';

/** XML 1.0 cannot hold these, even as references. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
/** Markup, and what newsletter tools make their merge tags of, as in `{{ email }}` and `*|EMAIL|*`. */
const SPECIAL = /[&<>"{|]/g;
const NAMED: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** For an element's text, or an attribute in double quotes. */
export function escapeText(text: string): string {
  return text
    .replace(NOT_XML, '\ufffd')
    .replace(SPECIAL, (sign) => NAMED[sign] ?? `&#${sign.charCodeAt(0)};`);
}

/** An absolute address that keeps to the audience's edition and league, escaped. */
export function addressFor(
  origin: string,
  path: string,
  { edition, league }: Audience,
  more: Record<string, string> = {},
): string {
  const query = `${new URLSearchParams({
    ...(edition && { edition: edition.id }),
    ...(league && { league: league.id }),
    ...more,
  })}`;
  return escapeText(`${origin}${path}${query && `?${query}`}`);
}

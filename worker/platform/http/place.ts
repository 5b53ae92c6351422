import type { Context } from 'hono';

/** The first that matches counts, as most browsers also name those that they descend from. */
const BROWSERS = {
  Edge: /Edg/,
  Opera: /OPR/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Windows: /Windows/,
  Mac: /Macintosh/,
  ChromeOS: /CrOS/,
  Linux: /Linux/,
};

/** The site and the kind of device that a request comes from. It is the caller's own word, and only ever a label. */
export function placeOf(c: Context): { site: string | null; device: string | null } {
  const agent = c.req.header('User-Agent') ?? '';
  const names = [BROWSERS, SYSTEMS].flatMap(
    (table) => Object.entries(table).find(([, pattern]) => pattern.test(agent))?.[0] ?? [],
  );
  return {
    site: /^https?:\/\/[\w.:[\]-]{1,260}$/.exec(c.req.header('Origin') ?? '')?.[0] ?? null,
    device: names.join(', ') || null,
  };
}

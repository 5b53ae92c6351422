import { misuse } from '../failure.ts';

/** Where `npm start` serves. */
const DEFAULT_API = 'http://localhost:8787';
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])(?=[:/]|$)/i;
/** What follows the server's address in a URL that was copied from the docs, a snippet or a league's link. */
const KNOWN_PATH = /(\/api\/v1(\/.*)?|\/widget\.js|\/play)?\/*$/;

/** The server's address, from `--api` or the environment. Its scheme may be left out. */
export function apiOf(option: string | undefined): string {
  const text = (option ?? (process.env.SLIDEBOARD_API || DEFAULT_API)).trim();
  const whole = text.includes('://') ? text : `${LOOPBACK.test(text) ? 'http' : 'https'}://${text}`;
  const url = URL.canParse(whole) ? new URL(whole) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw misuse(`--api is a web address such as https://slideboard.example.com, not "${text}".`);
  }
  return url.origin + url.pathname.replace(KNOWN_PATH, '');
}

/** A league's id, given as such or in its link. */
export function leagueOf(option: string | undefined): string | undefined {
  return /[?&]league=([^&#\s]+)/.exec(option ?? '')?.[1] ?? (option?.trim() || undefined);
}

/** An edition's id, given as such or in its link. */
export function editionOf(option: string | undefined): string | undefined {
  if (option === undefined) return undefined;
  const id = (/[?&]edition=([^&#\s]+)/.exec(option)?.[1] ?? option).trim().toLowerCase();
  if (!id) throw misuse('--edition needs the id of an edition, such as mini.');
  return id;
}

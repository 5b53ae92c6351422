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

/** The value of a parameter in a link. */
function named(name: string, link: string | undefined): string | undefined {
  return new RegExp(`[?&]${name}=([^&#\\s]+)`).exec(link ?? '')?.[1];
}

/** An edition's id, given as such or in its link. */
function editionOf(option: string | undefined): string | undefined {
  if (option === undefined) return undefined;
  const id = (named('edition', option) ?? option).trim().toLowerCase();
  if (!id) throw misuse('--edition needs the id of an edition, such as mini.');
  return id;
}

interface Place {
  api: string;
  edition: string | undefined;
  league: string | undefined;
}

/**
 * Where a command plays or reads. A link in any of the three options gives its edition and league, unless their
 * own options do. Only `--api` and the environment choose the server, as it is sent the player's secrets.
 */
export function placeOf(options: Partial<Place>): Place {
  const given = options.api ?? (process.env.SLIDEBOARD_API || undefined);
  const api = apiOf(given);
  const link = [options.edition, options.league].find((text) => /^\s*https?:\/\//i.test(text ?? ''));
  if (link && !given && apiOf(link) !== api) {
    // Any other link may be of a site that only embeds the game.
    const server = /\/play\/?\?/.test(link) ? apiOf(link) : 'https://HOST';
    throw misuse(`That link is not one of ${api}. Name the game's server too: --api ${server}`);
  }
  const inLinks = (name: string): string | undefined =>
    named(name, options.league) ?? named(name, options.edition) ?? named(name, given);
  return {
    api,
    edition: editionOf(options.edition ?? inLinks('edition')),
    league: named('league', options.league) ?? (options.league?.trim() || inLinks('league')),
  };
}

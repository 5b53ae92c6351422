// oEmbed 1.0, for /play and /embed.
import type { Context } from 'hono';
import { html } from 'hono/html';
import * as z from 'zod';
import type { Problem } from '../../../shared/contract/problem.ts';
import { findLeague } from '../../leaderboard/leagues/rules.ts';
import type { AppEnv } from '../../platform/http/router.ts';
import { Refusal } from '../../platform/refusal.ts';
import { findEdition, presentEdition } from '../../puzzles/editions/lookup.ts';
import { PICTURE, titleOf } from './card.ts';
import { isPublishers } from './edition.ts';
import { makeAddress, parseSettings } from './settings.ts';

const WIDEST = 420;
/** A narrower game is no lower than this one. */
const NARROWEST = 320;
/** How much taller than wide the game is, in every state, with a few pixels to spare. */
const EXTRA_HEIGHT = 220;
const CACHE_SECONDS = 3600;

/** oEmbed asks for this status, which the API itself never gives. */
const WRONG_FORMAT: Problem = {
  status: 501,
  code: 'not_implemented',
  title: 'Not implemented',
  detail: 'The only "format" is json.',
};

function readLimit(c: Context, name: string): number {
  const text = c.req.query(name)?.trim();
  if (!text) return Number.POSITIVE_INFINITY;
  if (Number(text) >= 1) return Math.floor(Number(text));
  throw new Refusal('invalid_request', `The parameter "${name}" must be a number of pixels, 1 or more.`);
}

function readPage(c: Context, own: URL): URL {
  const text = c.req.query('url')?.trim();
  if (!text) throw new Refusal('invalid_request', 'The parameter "url" is missing.');
  const page = z.url({ protocol: /^https?$/ }).safeParse(text).success ? new URL(text) : undefined;
  if (page?.host === own.host && /^\/(play|embed)?$/.test(page.pathname)) return page;
  throw new Refusal('not_found', `Only ${own.origin}/play and ${own.origin}/embed can be embedded.`);
}

export async function answerOembed(c: Context<AppEnv>): Promise<Response> {
  if ((c.req.query('format') || 'json').toLowerCase() !== 'json') {
    return c.json(WRONG_FORMAT, 501, { 'Content-Type': 'application/problem+json' });
  }
  const own = new URL(c.req.url);
  const settings = parseSettings(readPage(c, own));
  const [maxWidth, maxHeight] = [readLimit(c, 'maxwidth'), readLimit(c, 'maxheight')];
  const league = settings.league ? await findLeague(c.get('services'), settings.league) : undefined;
  const edition = settings.edition
    ? presentEdition(await findEdition(c.get('services'), settings.edition))
    : undefined;
  const isOurs = !isPublishers(settings.edition);
  const title = titleOf(league?.name, settings.edition, edition);
  const width = Math.min(WIDEST, maxWidth, Math.max(NARROWEST, maxHeight - EXTRA_HEIGHT));
  const height = Math.min(Math.max(NARROWEST, width) + EXTRA_HEIGHT, maxHeight);
  const source = makeAddress(own.origin, '/embed', settings);
  // WordPress loads its resizer only after a blockquote. It drops `hidden`, and shows the link until the game is there.
  const fallback = html`<blockquote hidden><a href="${makeAddress(own.origin, '/play', settings)}">${title}</a></blockquote>`;
  // oEmbed takes no thumbnail without its size, and that of a logo is not known.
  const pictureFits = isOurs && PICTURE.width <= maxWidth && PICTURE.height <= maxHeight;

  return c.json({
    version: '1.0',
    type: 'rich',
    provider_name: isOurs ? 'Slideboard' : edition?.title,
    provider_url: isOurs ? `${own.origin}/` : makeAddress(own.origin, '/play', { edition: settings.edition }),
    title,
    cache_age: CACHE_SECONDS,
    width,
    height,
    // A strict content policy blocks `style`, and WordPress drops it. The game centres itself in a wider frame.
    html: String(
      await html`${fallback}<iframe src="${source}" title="${title}" width="100%" height="${height}" frameborder="0" allow="clipboard-write; web-share" loading="lazy"></iframe>`,
    ),
    ...(pictureFits && {
      thumbnail_url: own.origin + PICTURE.path,
      thumbnail_width: PICTURE.width,
      thumbnail_height: PICTURE.height,
    }),
  });
}

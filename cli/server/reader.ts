// The reader for whom an edition's host vouches. Their token comes from the environment, and is never stored.
import { createHash } from 'node:crypto';
import { misuse } from '../failure.ts';
import { editionOf } from './address.ts';

export interface Reader {
  token: string;
  edition: string;
  /** Names the reader's own file. It is the same for each of their tokens. */
  key: string;
}

/** Only the server can check the signature. Here the claims merely say whose games these are. */
function claimsOf(token: string): { iss?: unknown; sub?: unknown } {
  const [, payload = ''] = /^[\w-]+\.([\w=-]+)\.[\w=-]*$/.exec(token) ?? [];
  try {
    return Object(JSON.parse(Buffer.from(payload, 'base64url').toString()));
  } catch {
    return {};
  }
}

function readerOf(token: string): Reader {
  const { iss, sub } = claimsOf(token);
  if (typeof iss !== 'string' || (typeof sub !== 'string' && typeof sub !== 'number')) {
    throw misuse('SLIDEBOARD_HOST_TOKEN must be a JWT with the claims "iss" and "sub".');
  }
  const edition = iss.trim().toLowerCase();
  const hash = createHash('sha256').update(JSON.stringify([edition, String(sub)]));
  return { token, edition, key: hash.digest('hex').slice(0, 32) };
}

/** The edition that `--edition` or else the host token names, and that token's reader. */
export function editionAndReader(option: string | undefined): {
  edition: string | undefined;
  reader?: Reader;
} {
  const edition = editionOf(option);
  const token = process.env.SLIDEBOARD_HOST_TOKEN?.trim();
  if (!token) return { edition };
  const reader = readerOf(token);
  if (edition !== undefined && edition !== reader.edition) {
    throw misuse(
      `SLIDEBOARD_HOST_TOKEN is for the edition "${reader.edition}". Unset it to use "${edition}".`,
    );
  }
  return { edition: reader.edition, reader };
}

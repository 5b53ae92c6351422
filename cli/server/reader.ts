// The reader for whom an edition's host vouches. Their token comes from the environment, and is never stored.
import { readClaims, readerKeyOf } from '../../shared/client/credentials.ts';
import { misuse } from '../failure.ts';

export interface Reader {
  token: string;
  edition: string;
  /** Names the reader's own file. It is the same for each of their tokens. */
  key: string;
}

function readerOf(token: string): Reader {
  const claims = readClaims(token);
  if (!claims) throw misuse('SLIDEBOARD_HOST_TOKEN must be a JWT with the claims "iss" and "sub".');
  return { token, edition: claims.edition, key: readerKeyOf(token) };
}

/** The edition that was asked for, or else the host token's, and that token's reader. */
export function editionAndReader(edition: string | undefined): {
  edition: string | undefined;
  reader?: Reader;
} {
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

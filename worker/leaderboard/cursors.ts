// A place in a ranking, or among a league's members, holds the instant of a solve. So its cursor is encrypted.

import { decodeBase64Url, encodeBase64Url } from 'hono/utils/encode';
import { sha256 } from '../platform/codes.ts';
import { unknownCursor } from '../platform/cursor.ts';
import type { Services } from '../platform/services.ts';
import { findEdition } from '../puzzles/editions/lookup.ts';

const IV_BYTES = 12;

/** It derives from the salt of the main puzzles' edition, which never changes or leaves the Worker. */
async function secretOf(services: Services): Promise<{ salt: string; key: CryptoKey }> {
  const { salt } = await findEdition(services);
  const bytes = await sha256(`cursor key ${salt}`);
  return { salt, key: await crypto.subtle.importKey('raw', bytes, 'AES-GCM', false, ['encrypt', 'decrypt']) };
}

/** The same place gives the same text, so that a page's ETag holds. */
export async function sealCursor(services: Services, cursor: string | null): Promise<string | null> {
  if (cursor === null) return null;
  const { salt, key } = await secretOf(services);
  const iv = new Uint8Array(await sha256(`cursor ${salt} ${cursor}`), 0, IV_BYTES);
  const sealed = await crypto.subtle.encrypt({ name: 'AES-GCM', iv }, key, decodeBase64Url(cursor));
  return encodeBase64Url(Uint8Array.of(...iv, ...new Uint8Array(sealed)).buffer).replaceAll('=', '');
}

export async function unsealCursor(
  services: Services,
  cursor: string | undefined,
): Promise<string | undefined> {
  if (!cursor) return undefined;
  const { key } = await secretOf(services);
  try {
    const bytes = decodeBase64Url(cursor);
    const iv = bytes.subarray(0, IV_BYTES);
    return encodeBase64Url(
      await crypto.subtle.decrypt({ name: 'AES-GCM', iv }, key, bytes.subarray(IV_BYTES)),
    );
  } catch {
    throw unknownCursor();
  }
}

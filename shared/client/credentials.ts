// What a device can tell about a host token or a recovery code without the server.
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';

/** The library's own needs `Array.from`, which a host's page may have replaced. */
function toHex(bytes: Uint8Array): string {
  return [...bytes].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}

const READER_KEY_LENGTH = 32;

/** Not by `crypto.subtle`, which a page without HTTPS lacks. */
function hashOf(text: string): string {
  return toHex(sha256(utf8ToBytes(text)));
}

/** What a host token claims. Only the server can check that. Undefined if it is no JWT with `iss` and `sub`. */
export function readClaims(token: string): { edition: string; sub: string; expiresAt: number } | undefined {
  const [, payload = ''] = /^[\w=+/-]+\.([\w=+/-]+)\.[\w=+/-]*$/.exec(token) ?? [];
  try {
    const bytes = Uint8Array.from(atob(payload.replaceAll('-', '+').replaceAll('_', '/')), (byte) =>
      byte.charCodeAt(0),
    );
    const { iss, sub, exp } = JSON.parse(new TextDecoder().decode(bytes));
    if (typeof sub !== 'string' && typeof sub !== 'number') return undefined;
    return { edition: iss.trim().toLowerCase(), sub: String(sub), expiresAt: exp * 1000 };
  } catch {
    return undefined;
  }
}

/** The same for every token of one reader. It names their games in storage, so keep its form. */
export function readerKeyOf(token: string): string {
  const claims = readClaims(token);
  return hashOf(claims ? JSON.stringify([claims.edition, claims.sub]) : token).slice(0, READER_KEY_LENGTH);
}

/** Whether a recovery code has the fingerprint that `GET /today` gave. With no fingerprint, any code has. */
export function hasFingerprint(code: string, fingerprint?: string | null): boolean {
  return hashOf(code.toLowerCase().replace(/[^a-z\d]/g, '')).startsWith(fingerprint ?? '');
}

// Short texts that only the Worker can read or make: cursors, which hold the instant of a solve, and challenges.

import { decodeBase64Url, encodeBase64Url } from 'hono/utils/encode';
import { sha256 } from '../platform/codes.ts';
import { unknownCursor } from '../platform/cursor.ts';
import type { Services } from '../platform/services.ts';
import { findEdition } from '../puzzles/editions/lookup.ts';

/** It proves that the Worker made the text, and is the cipher's nonce too. */
const TAG_BYTES = 10;

type Purpose = 'cursor' | 'challenge';

/** It derives from the salt of the main puzzles' edition, which never changes or leaves the Worker. */
async function secretOf(services: Services, purpose: Purpose): Promise<string> {
  return `${purpose} ${(await findEdition(services)).salt}`;
}

async function tagOf(secret: string, text: string): Promise<Uint8Array> {
  return new Uint8Array(await sha256(`tag ${secret} ${text}`), 0, TAG_BYTES);
}

/** In this mode, encrypting twice decrypts. */
async function cipher(secret: string, tag: Uint8Array, bytes: Uint8Array): Promise<Uint8Array> {
  const key = await crypto.subtle.importKey('raw', await sha256(`key ${secret}`), 'AES-CTR', false, [
    'encrypt',
  ]);
  const counter = new Uint8Array(16);
  counter.set(tag);
  return new Uint8Array(await crypto.subtle.encrypt({ name: 'AES-CTR', counter, length: 32 }, key, bytes));
}

/** The same text gives the same code. It never ends in `-` or `_`, which chats take for punctuation. */
export async function seal(services: Services, purpose: Purpose, text: string): Promise<string> {
  const secret = await secretOf(services, purpose);
  const tag = await tagOf(secret, text);
  const body = await cipher(secret, tag, new TextEncoder().encode(text));
  return `${encodeBase64Url(Uint8Array.of(...tag, ...body).buffer).replaceAll('=', '')}0`;
}

/** Undefined for anything that `seal` did not make. */
export async function unseal(
  services: Services,
  purpose: Purpose,
  code: string,
): Promise<string | undefined> {
  if (!/^[\w-]{16,}0$/.test(code) || code.length % 4 === 2) return undefined;
  const secret = await secretOf(services, purpose);
  const bytes = decodeBase64Url(code.slice(0, -1));
  const tag = bytes.subarray(0, TAG_BYTES);
  const text = new TextDecoder().decode(await cipher(secret, tag, bytes.subarray(TAG_BYTES)));
  return crypto.subtle.timingSafeEqual(tag, await tagOf(secret, text)) ? text : undefined;
}

export async function sealCursor(services: Services, cursor: string | null): Promise<string | null> {
  return cursor && seal(services, 'cursor', cursor);
}

export async function unsealCursor(
  services: Services,
  cursor: string | undefined,
): Promise<string | undefined> {
  const opened = cursor && (await unseal(services, 'cursor', cursor));
  if (cursor && !opened) throw unknownCursor();
  return opened;
}

import type { Runtime } from './runtime.ts';

/** Crockford's base 32: no i, l, o or u, so a code survives being read aloud or copied by hand. */
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';

function toCode(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join('');
}

export function sha256(data: string | ArrayBuffer): Promise<ArrayBuffer> {
  return crypto.subtle.digest('SHA-256', typeof data === 'string' ? new TextEncoder().encode(data) : data);
}

/** Five random bits a character. */
export function randomCode(runtime: Runtime, length: number): string {
  return toCode(runtime.randomBytes(length));
}

/** Like a random code of up to 32 characters, but the same for the same text. */
export async function derivedCode(text: string, length: number): Promise<string> {
  return toCode(new Uint8Array(await sha256(text), 0, length));
}

export function randomId(runtime: Runtime): string {
  return randomCode(runtime, 16);
}

/** For people to read and type: `ABCD-EFGH`. */
export function groupCode(code: string): string {
  return code.toUpperCase().replace(/.{4}(?=.)/g, '$&-');
}

/** A code as `randomCode` made it, from any case, width, spacing or look-alike letters. */
export function readCode(typed: string): string {
  return typed
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^a-z0-9]/g, '')
    .replace(/[il]/g, '1')
    .replace(/o/g, '0');
}

/** The first 128 bits of SHA-256, in hex. Our secrets are long and random, so they need no slow hash. */
export async function digest(data: string | ArrayBuffer): Promise<string> {
  return Array.from(new Uint8Array(await sha256(data), 0, 16), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('');
}

/** Digests have one length, so not even the secret's length shows in the time taken. */
export async function isSameSecret(given: string, expected: string): Promise<boolean> {
  return crypto.subtle.timingSafeEqual(await sha256(given), await sha256(expected));
}

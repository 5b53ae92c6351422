// An edition's secrets, as requests present them.

import { derivedCode, digest } from '../../platform/codes.ts';
import type { Services } from '../../platform/services.ts';
import { readEdition } from './lookup.ts';
import type { EditionRow } from './tables.ts';

/** 160 bits. */
const FEED_KEY_LENGTH = 32;

/** An editor key begins with this and its edition's id, so that an editor needs nothing else to sign in. */
export const EDITOR_KEY_PREFIX = 'sbe_';

export function isEditorKey(token: string): boolean {
  return token.startsWith(EDITOR_KEY_PREFIX);
}

/** The edition that an editor key opens. It is checked against the stored row, so a replaced key stops working at once. */
export async function editionOfKey(services: Services, key: string): Promise<EditionRow | undefined> {
  const id = /^sbe_([a-z\d-]+)_/.exec(key)?.[1];
  const edition = id ? await readEdition(services, id) : undefined;
  return edition?.editorHash === (await digest(key)) ? edition : undefined;
}

/** The secrets that a host may sign with. The main puzzles have none. */
export function secretsOf({ secret, newerSecret }: EditionRow): string[] {
  return [secret, newerSecret].filter((one): one is string => !!one);
}

/**
 * The secret in the address of a feed that shows readers' names. A newsletter tool can send no header, and
 * must not hold the editor key. It changes with that key, which is how an editor revokes it.
 */
export function feedKeyOf({ salt, editorHash }: EditionRow): Promise<string> {
  return derivedCode(`feed ${salt} ${editorHash}`, FEED_KEY_LENGTH);
}

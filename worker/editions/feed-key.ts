import { derivedCode } from '../core/codes.ts';
import type { EditionRow } from './tables.ts';

/** 160 bits. */
const FEED_KEY_LENGTH = 32;

/**
 * The secret in the address of a feed that shows readers' names. A newsletter tool can send no header, and
 * must not hold the editor key. It changes with that key, which is how an editor revokes it.
 */
export function feedKeyOf({ salt, editorHash }: EditionRow): Promise<string> {
  return derivedCode(`feed ${salt} ${editorHash}`, FEED_KEY_LENGTH);
}

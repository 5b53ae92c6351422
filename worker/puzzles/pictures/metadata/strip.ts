import type { PICTURE_TYPES } from '../../../../shared/contract/edition-limits.ts';
import { hasText, join, type Kept } from './bytes.ts';
import { stripJpeg } from './jpeg.ts';
import { PNG_SIGNATURE, stripPng } from './png.ts';
import { stripWebp } from './webp.ts';

export interface Stripped extends Pick<Kept, 'fault'> {
  type: (typeof PICTURE_TYPES)[number];
  bytes: Uint8Array<ArrayBuffer>;
}

function stripped(type: Stripped['type'], { pieces, fault }: Kept): Stripped {
  return { type, bytes: join(pieces), fault };
}

/**
 * Copies a picture's pixels, transparency, animation, colour profile and orientation, and nothing else. No pixel
 * is decoded. The type is taken from the first bytes, and a file of any other type gives undefined.
 */
export function stripMetadata(file: Uint8Array): Stripped | undefined {
  if (hasText(file, '\xff\xd8\xff')) return stripped('image/jpeg', stripJpeg(file));
  if (hasText(file, PNG_SIGNATURE)) return stripped('image/png', stripPng(file));
  if (hasText(file, 'RIFF') && hasText(file, 'WEBP', 8)) return stripped('image/webp', stripWebp(file));
  return undefined;
}

import { bytesOf, hasText, viewOf } from './bytes.ts';

/** Begins Exif data in a JPEG. Some programs also write it in the other formats. */
export const EXIF_HEADER = 'Exif\0\0';

const ORIENTATION = 0x0112;
const SHORT = 3;
const ENTRY_BYTES = 12;

function readOrientation(tiff: Uint8Array): number | undefined {
  const isLittleEndian = hasText(tiff, 'II*\0');
  if (tiff.length < 8 || !(isLittleEndian || hasText(tiff, 'MM\0*'))) return undefined;
  const view = viewOf(tiff);
  const short = (at: number): number => view.getUint16(at, isLittleEndian);
  // Only the first directory describes the picture. The second describes its thumbnail.
  const entries = view.getUint32(4, isLittleEndian) + 2;
  if (entries > tiff.length) return undefined;
  const end = Math.min(tiff.length, entries + short(entries - 2) * ENTRY_BYTES);
  for (let at = entries; at + ENTRY_BYTES <= end; at += ENTRY_BYTES)
    if (short(at) === ORIENTATION && short(at + 2) === SHORT) return short(at + 8);
  return undefined;
}

/** New Exif data that says only how to turn the picture, or nothing if it is upright as it is. */
export function orientationOnly(exif: Uint8Array): Uint8Array | undefined {
  const orientation = readOrientation(exif.subarray(hasText(exif, EXIF_HEADER) ? EXIF_HEADER.length : 0));
  if (!orientation || orientation < 2 || orientation > 8) return undefined;
  const tiff = new Uint8Array(26);
  const view = viewOf(tiff);
  // Big-endian, with a directory of one entry at byte 8, and no directory after it.
  tiff.set(bytesOf('MM\0*\0\0\0\x08\0\x01'));
  view.setUint16(10, ORIENTATION);
  view.setUint16(12, SHORT);
  view.setUint32(14, 1);
  view.setUint16(18, orientation);
  return tiff;
}

// Reads an editor's file, and writes the one that is stored. Only pixels pass between the two, so no location data does.
import { MAX_PICTURE_BYTES } from '../../shared/contract/edition-limits.ts';
import { Mistake } from '../admin/errors.ts';

const MAX_FILE_MEGABYTES = 25;
export const FILE_RULE = `JPEG, PNG or WebP, up to ${MAX_FILE_MEGABYTES} MB`;

/** A larger picture is scaled down as it is read, as a month of them may be in memory. */
const MAX_SOURCE = 3000;
const LOGO = { width: 480, height: 160 };
const QUALITIES = [0.86, 0.7, 0.5, 0.3];
/** How JPEG, PNG and WebP files begin, in hex. A file's name may be wrong. */
const SIGNATURE = /^(ffd8ff|89504e470d0a1a0a|52494646.{8}57454250)/;

export function makeCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = document.createElement('canvas');
  canvas.width = Math.max(1, Math.round(width));
  canvas.height = Math.max(1, Math.round(height));
  const context = canvas.getContext('2d');
  if (!context) throw new Mistake('This browser cannot edit pictures.');
  context.imageSmoothingQuality = 'high';
  return context;
}

function fitInto(source: ImageBitmap | HTMLCanvasElement, width: number, height: number): HTMLCanvasElement {
  const scale = Math.min(1, width / source.width, height / source.height);
  const context = makeCanvas(source.width * scale, source.height * scale);
  context.drawImage(source, 0, 0, context.canvas.width, context.canvas.height);
  return context.canvas;
}

/** The picture, upright. */
export async function readPicture(file: Blob): Promise<HTMLCanvasElement> {
  const unreadable = (): never => {
    throw new Mistake('This picture cannot be read. The file may be damaged.');
  };
  if (file.size > MAX_FILE_MEGABYTES * 1024 * 1024)
    throw new Mistake(`This file is too large. A picture must be ${FILE_RULE}.`);
  const head = new Uint8Array(await file.slice(0, 12).arrayBuffer().catch(unreadable));
  if (!SIGNATURE.test(Array.from(head, (byte) => byte.toString(16).padStart(2, '0')).join('')))
    throw new Mistake(
      'This file is not a JPEG, PNG or WebP picture. Other kinds, such as SVG and HEIC, cannot be used.',
    );
  const bitmap = await createImageBitmap(file, { imageOrientation: 'from-image' }).catch(unreadable);
  const picture = fitInto(bitmap, MAX_SOURCE, MAX_SOURCE);
  bitmap.close();
  return picture;
}

export async function encode(canvas: HTMLCanvasElement, type: 'image/jpeg' | 'image/png'): Promise<Blob> {
  for (const quality of QUALITIES) {
    const blob = await new Promise<Blob | null>((done) => canvas.toBlob(done, type, quality));
    if (blob && blob.size <= MAX_PICTURE_BYTES) return blob;
  }
  throw new Mistake('This picture cannot be made small enough. Try another.');
}

/** A PNG, so that what is transparent stays so. */
export async function makeLogo(file: File): Promise<Blob> {
  return encode(fitInto(await readPicture(file), LOGO.width, LOGO.height), 'image/png');
}

// A PNG is a signature and a run of chunks: a length, a name, a body and a checksum.
import {
  bytesOf,
  CUT_SHORT,
  join,
  type Kept,
  MAX_PIECES,
  NO_IMAGE,
  nameAt,
  TOO_MANY_PIECES,
  viewOf,
} from './bytes.ts';
import { orientationOnly } from './exif.ts';

export const PNG_SIGNATURE = '\x89PNG\r\n\x1a\n';
/** The length, the name and the checksum. */
const FRAME_BYTES = 12;

/** The chunks that are served as they are, each with the most bytes that its body can have. */
const ALLOWED = new Map(
  Object.entries({
    // Pixels and transparency.
    IHDR: 13,
    PLTE: 768,
    IDAT: Infinity,
    tRNS: 256,
    bKGD: 6,
    // Colours.
    gAMA: 4,
    cHRM: 32,
    sRGB: 1,
    sBIT: 4,
    cICP: 4,
    mDCV: 24,
    cLLI: 8,
    // Animation.
    acTL: 8,
    fcTL: 26,
    fdAT: Infinity,
  }),
);

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** The checksum that a whole chunk should end in. It covers the name and the body. */
function checksumOf(chunk: Uint8Array): number {
  let crc = -1;
  for (let at = 4; at < chunk.length - 4; at++)
    crc = (crc >>> 8) ^ (CRC_TABLE[(crc ^ (chunk[at] as number)) & 0xff] as number);
  return ~crc;
}

function makeChunk(name: string, ...body: Uint8Array[]): Uint8Array {
  const chunk = join([new Uint8Array(4), bytesOf(name), ...body, new Uint8Array(4)]);
  viewOf(chunk).setUint32(0, chunk.length - FRAME_BYTES);
  viewOf(chunk).setInt32(chunk.length - 4, checksumOf(chunk));
  return chunk;
}

function isIntact(chunk: Uint8Array): boolean {
  return viewOf(chunk).getInt32(chunk.length - 4) === checksumOf(chunk);
}

function keptOf(name: string, chunk: Uint8Array): Uint8Array | undefined {
  if (chunk.length - FRAME_BYTES <= (ALLOWED.get(name) ?? -1)) return chunk;
  const body = chunk.subarray(8, -4);
  // A profile's name is free text, which ends in a zero.
  if (name === 'iCCP' && body.includes(0) && isIntact(chunk))
    return makeChunk(name, bytesOf('ICC'), body.subarray(body.indexOf(0)));
  const exif = name === 'eXIf' && orientationOnly(body);
  return exif ? makeChunk(name, exif) : undefined;
}

export function stripPng(file: Uint8Array): Kept {
  const view = viewOf(file);
  const chunks: Uint8Array[] = [];
  const end = (fault?: string): Kept => {
    // Checking every chunk would take too long. But one whose length is wrong is the last before the fault.
    const last = chunks.at(-1);
    if (fault && last && !isIntact(last)) chunks.pop();
    return { pieces: [bytesOf(PNG_SIGNATURE), ...chunks, makeChunk('IEND')], fault };
  };
  let hasPixels = false;

  for (let at = PNG_SIGNATURE.length, count = 0; count < MAX_PIECES; count++) {
    if (at + FRAME_BYTES > file.length) return end(CUT_SHORT);
    const name = nameAt(file, at + 4);
    if (count === 0 && name !== 'IHDR') return end('it does not begin with its header');
    if (name === 'IEND') return end(hasPixels ? undefined : NO_IMAGE);
    const next = at + FRAME_BYTES + view.getUint32(at);
    if (next > file.length) return end(CUT_SHORT);
    const kept = keptOf(name, file.subarray(at, next));
    if (kept) chunks.push(kept);
    // A capital first letter says that the picture cannot be shown without the chunk.
    else if (!/^[a-z][a-zA-Z]{3}$/.test(name)) return end(`the chunk at byte ${at} cannot be read`);
    hasPixels ||= name === 'IDAT';
    at = next;
  }
  return end(TOO_MANY_PIECES);
}

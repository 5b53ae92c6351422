// A WebP is one RIFF chunk that holds others. Each has a name, a length and a body, padded to an even length.
import {
  bytesOf,
  CUT_SHORT,
  type Kept,
  lengthOf,
  MAX_PIECES,
  NO_IMAGE,
  nameAt,
  TOO_MANY_PIECES,
  viewOf,
} from './bytes.ts';
import { orientationOnly } from './exif.ts';

const HEADER_BYTES = 8;
const EXTENSION_BYTES = 10;
const ANIMATION_BYTES = 6;
/** A frame's place, size and duration, which come before its own chunks. */
const FRAME_HEADER_BYTES = 16;
/** In the first byte of `VP8X`. A decoder passes over a chunk whose flag is not set. */
const FLAGS = { profile: 0x20, alpha: 0x10, exif: 0x08, animation: 0x02 };
const BITSTREAMS = ['VP8 ', 'VP8L'];
const KNOWN = [...BITSTREAMS, 'ALPH', 'ICCP', 'ANIM', 'ANMF', 'EXIF', 'XMP '];
const PADDING = new Uint8Array(1);

interface Chunk {
  name: string;
  body: Uint8Array;
}

/** Reads the chunks of one file, those inside its frames too, and remembers the first fault. */
class ChunkReader {
  fault: string | undefined;
  private count = 0;

  read(bytes: Uint8Array): Chunk[] {
    const view = viewOf(bytes);
    const chunks: Chunk[] = [];
    for (let at = 0; at < bytes.length; ) {
      if (++this.count > MAX_PIECES) {
        this.fault ??= TOO_MANY_PIECES;
        break;
      }
      const name = nameAt(bytes, at);
      const start = at + HEADER_BYTES;
      const end = start > bytes.length ? Infinity : start + view.getUint32(at + 4, true);
      if (end > bytes.length) {
        this.fault ??= CUT_SHORT;
        // The last chunk's length may be what is wrong, and then it holds a part of its neighbour.
        if (!KNOWN.includes(name)) chunks.pop();
        break;
      }
      chunks.push({ name, body: bytes.subarray(start, end) });
      at = end + (end % 2);
    }
    return chunks;
  }
}

function makeChunk(name: string, body: Uint8Array[]): Uint8Array[] {
  const length = lengthOf(body);
  const header = bytesOf(`${name}\0\0\0\0`);
  viewOf(header).setUint32(4, length, true);
  return length % 2 ? [header, ...body, PADDING] : [header, ...body];
}

/** The first image among the chunks, after its transparency if that is kept apart. */
function imageAmong(chunks: Chunk[]): Uint8Array[] {
  const image = chunks.find(({ name }) => BITSTREAMS.includes(name));
  if (!image) return [];
  const alpha = chunks.slice(0, chunks.indexOf(image)).find(({ name }) => name === 'ALPH');
  return [...(alpha ? makeChunk(alpha.name, [alpha.body]) : []), ...makeChunk(image.name, [image.body])];
}

function animationAmong(chunks: Chunk[], reader: ChunkReader): Uint8Array[] {
  const settings = chunks.find(({ name }) => name === 'ANIM');
  const frames = chunks.flatMap(({ name, body }) => {
    const image = name === 'ANMF' ? imageAmong(reader.read(body.subarray(FRAME_HEADER_BYTES))) : [];
    return image.length > 0 ? makeChunk(name, [body.subarray(0, FRAME_HEADER_BYTES), ...image]) : [];
  });
  if (!settings || frames.length === 0) return [];
  return [...makeChunk(settings.name, [settings.body.subarray(0, ANIMATION_BYTES)]), ...frames];
}

/** Gives nothing if there is no image. Only a file that begins with `VP8X` can have more than its image. */
function keptOf(chunks: Chunk[], reader: ChunkReader): Uint8Array[] {
  const [first] = chunks;
  if (first?.name !== 'VP8X' || first.body.length < EXTENSION_BYTES) return imageAmong(chunks.slice(0, 1));
  const flags = first.body[0] as number;
  const flagged = (flag: number, name: string): Uint8Array | undefined =>
    flags & flag ? chunks.find((chunk) => chunk.name === name)?.body : undefined;

  const image = flags & FLAGS.animation ? animationAmong(chunks, reader) : imageAmong(chunks);
  if (image.length === 0) return [];
  const profile = flagged(FLAGS.profile, 'ICCP');
  const exif = orientationOnly(flagged(FLAGS.exif, 'EXIF') ?? new Uint8Array());
  const keptFlags =
    (flags & (FLAGS.alpha | FLAGS.animation)) | (profile ? FLAGS.profile : 0) | (exif ? FLAGS.exif : 0);
  const canvasSize = first.body.subarray(4, EXTENSION_BYTES);
  return [
    ...makeChunk('VP8X', [Uint8Array.of(keptFlags, 0, 0, 0), canvasSize]),
    ...(profile ? makeChunk('ICCP', [profile]) : []),
    ...image,
    ...(exif ? makeChunk('EXIF', [exif]) : []),
  ];
}

export function stripWebp(file: Uint8Array): Kept {
  const end = HEADER_BYTES + viewOf(file).getUint32(4, true);
  const reader = new ChunkReader();
  const kept = keptOf(reader.read(file.subarray(HEADER_BYTES + 'WEBP'.length, end)), reader);
  return {
    pieces: makeChunk('RIFF', [bytesOf('WEBP'), ...kept]),
    fault: end > file.length ? CUT_SHORT : (reader.fault ?? (kept.length > 0 ? undefined : NO_IMAGE)),
  };
}

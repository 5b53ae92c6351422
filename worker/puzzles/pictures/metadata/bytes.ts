// What the three formats' readers share.

/** The pieces of a file that may be served, in order. A reader stops at a fault, and gives what came before it. */
export interface Kept {
  pieces: Uint8Array[];
  /** Completes the sentence "This file is damaged: …". */
  fault?: string | undefined;
}

export const CUT_SHORT = 'it is cut short';
export const NO_IMAGE = 'it holds no image';

/** Bounds the CPU time. A usual file has tens of segments or chunks, and a long animation some hundreds. */
export const MAX_PIECES = 5000;
export const TOO_MANY_PIECES = `it is in more than ${MAX_PIECES} pieces`;

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Each character is one byte. */
export function bytesOf(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export function hasText(bytes: Uint8Array, text: string, start: number = 0): boolean {
  for (let at = 0; at < text.length; at++) if (bytes[start + at] !== text.charCodeAt(at)) return false;
  return true;
}

/** The four letters that name a chunk. */
export function nameAt(bytes: Uint8Array, at: number): string {
  return String.fromCharCode(bytes[at] ?? 0, bytes[at + 1] ?? 0, bytes[at + 2] ?? 0, bytes[at + 3] ?? 0);
}

export function lengthOf(pieces: Uint8Array[]): number {
  return pieces.reduce((sum, piece) => sum + piece.length, 0);
}

export function join(pieces: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(lengthOf(pieces));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

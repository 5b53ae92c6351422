import { expect, test } from 'vitest';
import {
  exif,
  jpeg,
  png,
  pngAnimation,
  pngChunk,
  segment,
  webp,
  webpChunk,
  webpFlags,
  webpFrame,
  webpImage,
} from '../support/pictures.ts';
import { publisher } from '../support/publisher.ts';
import { useStage } from './stage.ts';

const stage = useStage();

/** The picture as Chromium shows it, and how many frames it has. */
async function look({ file, type }) {
  const data = Uint8Array.from(file);
  const image = await createImageBitmap(new Blob([data]));
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const decoder = new ImageDecoder({ data, type });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const pixels = [...context.getImageData(0, 0, image.width, image.height).data];
  return { width: image.width, frames: decoder.tracks.selectedTrack.frameCount, pixels };
}

test('a picture is served with no metadata, and looks as it did: upright, in its colours, and moving', async () => {
  const { editorKey } = await publisher(stage.server, 'courier');
  const page = await stage.open('/rankings');
  const { head, tail } = pngAnimation();
  const gamma = pngChunk('gAMA', 0, 1, 0x86, 0xa0);
  const frames = [webpChunk('ANIM', Array(6).fill(0)), webpFrame(webpImage(128)), webpFrame(webpImage())];
  for (const [file, expected] of [
    [jpeg({ head: segment(0xe1, 'Exif\0\0', exif(6, 'II')) }), { width: 8 }],
    [jpeg({ head: segment(0xe1, 'Exif\0\0', exif(2, 'MM')) }), { width: 16 }],
    [png({ head: [gamma, pngChunk('tRNS', 0, 255), pngChunk('eXIf', exif(8))] }), { width: 8 }],
    [png({ head, tail: [pngChunk('tEXt', 'Author\0SECRET'), tail] }), { frames: 2 }],
    [webp(webpFlags(0x18), webpImage(128), webpChunk('EXIF', exif(6))), { frames: 1 }],
    [webp(webpFlags(0x16), frames, webpChunk('XMP ', 'SECRET')), { frames: 2 }],
  ]) {
    const stored = await fetch(`${stage.server.url}/api/v1/editions/courier/pictures`, {
      method: 'POST',
      headers: { Authorization: `Bearer ${editorKey}` },
      body: file,
    });
    const reply = await fetch(stage.server.url + (await stored.json()).url);
    const served = Buffer.from(await reply.arrayBuffer());
    const type = reply.headers.get('Content-Type');
    const [before, after] = await Promise.all(
      [file, served].map((one) => page.evaluate(look, { file: [...one], type })),
    );
    expect(before).toMatchObject(expected);
    expect([after, served.includes('SECRET')]).toEqual([before, false]);
  }
});

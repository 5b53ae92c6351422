import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import { onValue, warning } from '../controls.ts';
import type { Draft } from './draft.ts';
import { type Crop, cut, partSize } from './picture.ts';

const MAX_ZOOM = 4;
const SHOWN_SIDE = 720;
/** A part with fewer pixels than this along its longer side is stretched on the board. */
const SHARP_SIDE = 400;

/** The part that the board shows, with the tiles' edges, and a mark on each tile that looks like another. */
function paint({ board, crop, alikeTiles }: Draft, source: HTMLCanvasElement): HTMLCanvasElement {
  const tile = SHOWN_SIDE / Math.max(board.width, board.height);
  const context = cut(source, board, crop, tile);
  Object.assign(context, {
    strokeStyle: '#fff',
    lineWidth: 2,
    font: 'bold 36px system-ui',
    textAlign: 'center',
  });
  for (let at = 0; at < board.width * board.height; at++) {
    const [left, top] = [(at % board.width) * tile, Math.floor(at / board.width) * tile];
    context.strokeRect(left, top, tile, tile);
    if (!alikeTiles.includes(at)) continue;
    context.fillStyle = '#000';
    context.fillRect(left + 6, top + 6, 40, 40);
    context.fillStyle = '#fff';
    context.fillText('≈', left + 26, top + 38);
  }
  return context.canvas;
}

/** Crops by dragging, or with three sliders. */
export function renderCropper(draft: Draft, source: HTMLCanvasElement): TemplateResult {
  const part = partSize(source, draft.board, draft.crop);
  const room = { x: source.width - part.width, y: source.height - part.height };
  const grab = (event: PointerEvent): void =>
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
  const shift = (axis: 'x' | 'y', pixels: number): number =>
    room[axis] < 1 ? draft.crop[axis] : Math.min(1, Math.max(0, draft.crop[axis] - pixels / room[axis]));
  const drag = ({ currentTarget, pointerId, movementX, movementY }: PointerEvent): void => {
    const frame = currentTarget as Element;
    const scale = part.width / frame.clientWidth;
    if (frame.hasPointerCapture(pointerId))
      draft.setCrop({ x: shift('x', movementX * scale), y: shift('y', movementY * scale) });
  };
  const slider = (label: string, name: keyof Crop, min: number, max: number): TemplateResult =>
    html`<label>${label}<input type="range" min=${min} max=${max} step="0.02" ?disabled=${name !== 'zoom' && room[name] < 1}
      .value=${live(String(draft.crop[name]))} @input=${onValue((value) => draft.setCrop({ [name]: Number(value) }))}></label>`;
  return html`<div class="cropper" role="img" aria-label="The part of the picture that the board shows"
      @pointerdown=${grab} @pointermove=${drag}>${guard([draft, source, draft.version], () => paint(draft, source))}</div>
    <div class="three">${slider('Zoom', 'zoom', 1, MAX_ZOOM)}${slider('Left to right', 'x', 0, 1)}${slider('Up and down', 'y', 0, 1)}</div>
    ${warning(Math.max(part.width, part.height) < SHARP_SIDE, 'This part of the picture is small, so it will look blurred.')}`;
}

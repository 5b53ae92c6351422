import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import { type Crop, cut, drag, MAX_ZOOM, partSize } from './crop.ts';
import type { Draft } from './draft.ts';
import { onValue } from './fields.ts';

const SHOWN_SIDE = 720;
/** A part with fewer pixels than this along its longer side is stretched on the board. */
const SHARP_SIDE = 400;

/** The part that the board shows, with the tiles' edges, and a mark on each tile that looks like another. */
function draw({ board, crop, alikeTiles }: Draft, source: HTMLCanvasElement): HTMLCanvasElement {
  const tile = SHOWN_SIDE / Math.max(board.width, board.height);
  const context = cut(source, board, crop, tile);
  context.strokeStyle = '#fff';
  context.lineWidth = 2;
  context.font = 'bold 36px system-ui, sans-serif';
  context.textAlign = 'center';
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
export function renderCropper(draft: Draft, source: HTMLCanvasElement, onChange: () => void): TemplateResult {
  const part = partSize(source, draft.board, draft.crop);
  const set = (crop: Crop): void => {
    draft.setCrop(crop);
    onChange();
  };
  const grab = (event: PointerEvent): void =>
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
  const move = (event: PointerEvent): void => {
    const frame = event.currentTarget as Element;
    if (!frame.hasPointerCapture(event.pointerId)) return;
    set(
      drag(
        source,
        draft.board,
        draft.crop,
        event.movementX / frame.clientWidth,
        event.movementY / frame.clientHeight,
      ),
    );
  };
  const slider = (
    label: string,
    name: keyof Crop,
    least: number,
    most: number,
    isStuck: boolean,
  ): TemplateResult =>
    html`<label>${label}<input type="range" min=${least} max=${most} step="0.02" ?disabled=${isStuck}
      .value=${live(String(draft.crop[name]))} @input=${onValue((value) => set({ ...draft.crop, [name]: Number(value) }))}></label>`;
  return html`<div class="cropper" role="img" aria-label="The part of the picture that the board shows"
      @pointerdown=${grab} @pointermove=${move}>${guard([draft, source, draft.version], () => draw(draft, source))}</div>
    <div class="board-choice">
      ${slider('Zoom', 'zoom', 1, MAX_ZOOM, false)}
      ${slider('Left to right', 'x', 0, 1, source.width - part.width < 1)}
      ${slider('Up and down', 'y', 0, 1, source.height - part.height < 1)}
    </div>
    ${Math.max(part.width, part.height) < SHARP_SIDE ? html`<p class="warning">This part of the picture is small, so it will look blurred.</p>` : ''}`;
}

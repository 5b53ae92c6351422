// One day of the calendar: its form while it can be planned, and afterwards what readers got.
import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { LONGEST } from '../../../shared/contract/edition-limits.ts';
import type { PlannedDay } from '../../../shared/contract/editions.ts';
import { addDays } from '../../../shared/daily/dates.ts';
import { makeBoard } from '../../../shared/engine/board-text.ts';
import type { Difficulty } from '../../../shared/engine/difficulty.ts';
import { button } from '../../../widget/core/controls.ts';
import {
  checkField,
  focusOn,
  LEVELS,
  onSubmit,
  SIDES,
  selectField,
  textField,
  warning,
} from '../controls.ts';
import { nameDay } from '../words.ts';
import { renderCropper } from './cropper.ts';
import { type Draft, hasPlan, TEXT_LABELS, type Texts } from './draft.ts';
import { renderChanges } from './meanwhile.ts';
import { renderOwnBoard } from './own-board.ts';
import { FILE_RULE, fileButton } from './picture.ts';

export interface Day {
  date: string;
  today: string;
  /** What the server has. */
  saved: PlannedDay | undefined;
  /** It is over, or someone has started it. */
  isFixed: boolean;
}

/** The open day, with what its buttons do. */
interface OpenDay extends Day {
  draft: Draft;
  /** The edition is a contest, which takes no board of the editor's own. */
  isContest: boolean;
  takeFile(file: File): void;
  save(): void;
  clear(): void;
  discard(): void;
  moveTo(date: string): void;
}

function renderTexts({ draft, isFixed }: OpenDay): TemplateResult[] {
  return (Object.keys(TEXT_LABELS) as (keyof Texts)[]).map((name) =>
    textField(TEXT_LABELS[name], draft.texts[name], (text) => draft.setText(name, text, isFixed), {
      max: LONGEST[name],
      hint: name === 'link' ? 'https://' : '',
    }),
  );
}

function discardButton({ draft, discard }: OpenDay): unknown {
  return draft.edits > 0 ? button('Discard my changes', discard) : '';
}

function renderPictureDetails(day: OpenDay): TemplateResult {
  const { draft } = day;
  const { alikeTiles: alike, numbers } = draft;
  const advice = numbers
    ? 'The numbers tell them apart.'
    : 'Without numbers, readers have to guess where they go.';
  return html`<div role="status">${warning(alike.length, `${alike.length} tiles look alike, and are marked ≈. ${advice}`)}</div>
    ${checkField('Show numbers on the tiles', numbers, (isOn) => draft.setNumbers(isOn))}
    ${renderTexts(day)}
    <p class="quiet">The caption, credit and link appear with the finished picture. The alt text is for readers who cannot see it.</p>`;
}

function describeToday({ today, saved }: Day): string {
  const board = saved?.puzzleId
    ? `Someone has opened today’s puzzle, so its board is fixed. The first day whose board can change is ${nameDay(addDays(today, 1))}.`
    : 'Today’s board can change only until someone opens the puzzle, even you.';
  return `${board} Today’s picture can change until a reader presses Start.`;
}

function renderForm(day: OpenDay): TemplateResult {
  const { date, today, saved, draft } = day;
  const { source, stored, hasPicture, board, ownBoard, parsedBoard } = draft;
  const removePicture = (): void => {
    draft.setPicture(undefined);
    focusOn('#day .file input');
  };
  const standIn = stored
    ? html`<img class="picture" src=${stored.url} alt=${stored.alt}>`
    : html`<p class="drop">Drop a picture here. With none, the tiles are plain numbers.</p>`;
  return html`<form @submit=${onSubmit(day.save)}>
    ${warning(date === today, describeToday(day))}
    <div class="columns wide">
      <div>${source ? renderCropper(draft, source) : standIn}
        <div class="row">${fileButton(hasPicture ? 'Choose another picture' : 'Choose a picture', day.takeFile)}
          ${hasPicture ? button('No picture', removePicture) : ''}</div>
        <p class="quiet">${FILE_RULE}. Only the part that you crop is stored, without its location data.</p>
      </div>
      <div>
        <div class="three">
          ${selectField('Columns', SIDES, `${board.width}`, (width) => draft.setBoard({ width: Number(width) }))}
          ${selectField('Rows', SIDES, `${board.height}`, (height) => draft.setBoard({ height: Number(height) }))}
          ${selectField('Level', LEVELS, board.difficulty, (level) => draft.setBoard({ difficulty: level as Difficulty }))}
        </div>
        ${day.isContest && !parsedBoard ? '' : renderOwnBoard(ownBoard, parsedBoard, (changes) => draft.setOwnBoard(changes))}
        ${hasPicture ? renderPictureDetails(day) : ''}
      </div>
    </div>
    <div class="row"><button class="primary">${hasPlan(saved) ? 'Save in place of the earlier plan' : 'Save this day'}</button>
      ${discardButton(day)}${hasPlan(saved) ? button('Clear this day', day.clear, { kind: 'danger' }) : ''}</div>
  </form>`;
}

function renderFixed(day: OpenDay): TemplateResult {
  const { date, today, saved, draft } = day;
  const picture = saved?.picture;
  const hasPlanLeft = draft.edits > 0 && !(draft.isCorrection && picture);
  const mover = html`<p class="warning">Your changes are not saved. They are kept here, and you can use them on a later day.</p>
    <form class="row" @submit=${onSubmit(({ to = '' }) => day.moveTo(to))}>
      <label class="grow wide">Later day<input type="date" name="to" min=${today} max="9999-12-31" required></label>
      <button class="primary">Move my changes</button>${discardButton(day)}
    </form>`;
  const correction = html`<form @submit=${onSubmit(day.save)}>${renderTexts(day)}
    <p class="row"><button class="primary">Correct these words</button>${discardButton(day)}</p></form>`;
  return html`<p>${date < today ? 'This day is over.' : 'A reader has started this puzzle, so it is fixed.'}
      ${saved?.puzzleId && `It is ${saved.width}×${saved.height}, ${saved.tiles ? `your own board, with par ${saved.par}` : saved.difficulty}.`}
      ${hasPlan(saved) && !saved?.puzzleId ? 'Nobody opened it, so it has no puzzle.' : ''}
      ${saved?.contest ? 'It is a contest, whose standings and draw are under Contest.' : ''}</p>
    ${hasPlanLeft ? mover : ''}
    ${
      picture &&
      html`<div class="columns wide">
        <div><img class="picture" src=${picture.url} alt=${picture.alt}>
          <p>${button('Take the picture down', day.clear, { kind: 'danger' })}</p></div>
        ${hasPlanLeft || !saved.puzzleId ? '' : correction}
      </div>`
    }`;
}

export function renderDay(day: OpenDay): TemplateResult {
  const { news, stored, edits } = day.draft;
  const theirs = day.saved?.picture;
  const advice =
    edits > 0
      ? 'Your own changes are still here, and are not saved. Saving replaces the day with what you see below.'
      : 'You see it below.';
  return html`${renderChanges('this day', news, advice)}
    ${news.Picture && theirs && theirs.id !== stored?.id ? html`<p><a href=${theirs.url} target="_blank">See the saved picture, in a new tab</a></p>` : ''}
    ${day.isFixed ? renderFixed(day) : renderForm(day)}`;
}

/** A practice game on a draft. It sends nothing and stores nothing. */
export function renderPreview(
  { preview, version, board, numbers, parsedBoard }: Draft,
  shuffle: () => void,
): TemplateResult {
  const shown = preview?.version === version ? preview : undefined;
  const own = parsedBoard?.ok ? makeBoard(parsedBoard.value) : undefined;
  const again = own ? 'Play again' : 'Shuffle again';
  const game = html`<slideboard-practice storage="none" kind="graded" autostart seed=${shown?.seed} scramble=${own ?? nothing} ?numbers=${numbers}
    size="${board.width}x${board.height}" difficulty=${board.difficulty} image=${shown?.image ?? nothing}></slideboard-practice>`;
  return html`<section id="preview" class="card">
    <div class="heading"><h2>Preview</h2>${button(shown ? again : 'Play a preview', shuffle)}</div>
    <p class="quiet">It counts for nothing${own ? '' : ', and readers get another shuffle'}.</p>
    ${shown && keyed(shown, game)}
  </section>`;
}

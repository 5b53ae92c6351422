import type { DayPlan, PlannedDay } from '../../shared/contract/editions.ts';
import { Mistake } from '../admin/errors.ts';
import { findAlikeTiles } from './alike.ts';
import { CENTRED, type Crop, cut, partSize } from './crop.ts';
import type { BoardChoice } from './fields.ts';
import { encode, readPicture } from './picture-file.ts';
import type { EditorSession } from './session.ts';

/** The longer side of a stored picture, in pixels. */
const LONGEST_SIDE = 1200;

export type Texts = Record<'caption' | 'credit' | 'alt' | 'link', string>;

export function readLink(typed: string): string | null {
  const link = typed.trim();
  if (!link) return null;
  if (/^https?:\/\/\S+$/i.test(link) && URL.canParse(link)) return link;
  throw new Mistake('The link must be a web address that begins with https:// or http://.');
}

/** A day as the editor has it on screen. */
export class Draft {
  board: BoardChoice;
  texts: Texts;
  /** The pixels that can be cropped. */
  source: HTMLCanvasElement | undefined;
  /** The picture on the server, for as long as it would be saved unchanged. */
  stored: PlannedDay['picture'];
  crop: Crop = CENTRED;
  alikeTiles: number[] = [];
  /** Counts the changes that have not been saved. */
  edits = 0;
  /** Rises whenever the puzzle would look different. */
  version = 0;
  private chosenNumbers: boolean | undefined;

  constructor(day: PlannedDay | undefined, usual: BoardChoice) {
    this.board = {
      width: day?.width ?? usual.width,
      height: day?.height ?? usual.height,
      difficulty: day?.difficulty ?? usual.difficulty,
    };
    this.stored = day?.picture ?? null;
    const { caption = '', credit = '', alt = '', link, numbers } = day?.picture ?? {};
    this.texts = { caption, credit, alt, link: link ?? '' };
    this.chosenNumbers = numbers;
  }

  get hasPicture(): boolean {
    return !!(this.source ?? this.stored);
  }

  get numbers(): boolean {
    return this.chosenNumbers ?? this.alikeTiles.length > 0;
  }

  /** Makes the stored picture ready for cropping. If it does not come, the rest of the day can still be edited. */
  async fetchStored(): Promise<void> {
    const { stored } = this;
    if (!stored || this.source) return;
    const source = await fetch(stored.url)
      .then(async (reply) => readPicture(await reply.blob()))
      .catch(() => undefined);
    if (!source || this.stored !== stored) return;
    this.source = source;
    this.alikeTiles = findAlikeTiles(source, this.board, this.crop);
  }

  setPicture(source: HTMLCanvasElement | undefined): void {
    this.source = source;
    this.stored = null;
    this.chosenNumbers = undefined;
    this.setCrop(CENTRED);
  }

  setCrop(crop: Crop): void {
    this.crop = crop;
    if (this.source) this.stored = null;
    this.alikeTiles = this.source ? findAlikeTiles(this.source, this.board, crop) : [];
    this.edits++;
    this.version++;
  }

  setBoard(changes: Partial<BoardChoice>): void {
    this.board = { ...this.board, ...changes };
    if (changes.width || changes.height) this.setCrop(this.crop);
    this.edits++;
    this.version++;
  }

  setText(name: keyof Texts, text: string): void {
    this.texts[name] = text;
    this.edits++;
  }

  setNumbers(numbers: boolean): void {
    this.chosenNumbers = numbers;
    this.edits++;
  }

  /** The cropped picture as a file, if it is not the stored one. */
  async makeFile(): Promise<Blob | undefined> {
    const { source, board, crop } = this;
    if (!source || this.stored) return undefined;
    const ownTile = partSize(source, board, crop).width / board.width;
    const tile = Math.max(
      1,
      Math.floor(Math.min(ownTile, LONGEST_SIDE / Math.max(board.width, board.height))),
    );
    return encode(cut(source, board, crop, tile).canvas, 'image/jpeg');
  }

  /** Stores the picture, and gives the plan as it was when this was called. */
  async toPlan(session: EditorSession): Promise<DayPlan> {
    const { board, stored, numbers } = this;
    if (!this.hasPicture) return board;
    const texts = { ...this.texts, link: readLink(this.texts.link) };
    const file = await this.makeFile();
    const picture = file ? await session.upload(file) : stored;
    return { ...board, picture: picture && { id: picture.id, ...texts, numbers } };
  }
}

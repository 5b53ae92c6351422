import type { DayPlan, PlannedDay } from '../../shared/contract/editions.ts';
import { Mistake } from '../admin/errors.ts';
import { findAlikeTiles } from './alike.ts';
import { CENTRED, type Crop, cut, partSize } from './crop.ts';
import type { BoardChoice } from './fields.ts';
import { changesBetween, type Facts } from './meanwhile.ts';
import { encode, readPicture } from './picture-file.ts';
import type { EditorSession } from './session.ts';

/** The longer side of a stored picture, in pixels. */
const MAX_SIDE_PIXELS = 1200;

export type Texts = Record<'caption' | 'credit' | 'alt' | 'link', string>;

function readLink(typed: string): string | null {
  const link = typed.trim();
  if (!link) return null;
  if (/^https?:\/\/\S+$/i.test(link) && URL.canParse(link)) return link;
  throw new Mistake('The link must be a web address that begins with https:// or http://.');
}

/** What a saved day and a draft have in common. */
type Choices = Pick<PlannedDay, keyof BoardChoice> & {
  picture: Omit<NonNullable<PlannedDay['picture']>, 'url'> | null;
};

function versionOf(day: PlannedDay | undefined): string {
  return day?.version ?? 'none';
}

function boardOf(day: Choices | undefined, usual: BoardChoice): BoardChoice {
  return {
    width: day?.width ?? usual.width,
    height: day?.height ?? usual.height,
    difficulty: day?.difficulty ?? usual.difficulty,
  };
}

function textsOf(day: Choices | undefined): Texts {
  const { caption = '', credit = '', alt = '', link } = day?.picture ?? {};
  return { caption, credit, alt, link: link ?? '' };
}

function factsOf(day: Choices | undefined, usual: BoardChoice): Facts {
  const { width, height, difficulty } = boardOf(day, usual);
  const { caption, credit, link, alt } = textsOf(day);
  const picture = day?.picture;
  return {
    picture: { label: 'Picture', value: picture ? 'a new one' : '', identity: picture?.id },
    size: { label: 'Board', value: `${width}×${height}` },
    difficulty: { label: 'Level', value: difficulty },
    caption: { label: 'Caption', value: caption },
    credit: { label: 'Credit', value: credit },
    link: { label: 'Link', value: link },
    alt: { label: 'Alt text', value: alt },
    numbers: { label: 'Numbers on the picture', value: picture?.numbers ? 'shown' : '' },
  };
}

/** `theirs`, but for the fields in which `mine` differs from `base`. */
function merge<Fields extends object>(base: Fields, mine: Fields, theirs: Fields): Fields {
  const edited = Object.entries(mine).filter(([name, value]) => value !== base[name as keyof Fields]);
  return { ...theirs, ...Object.fromEntries(edited) };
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
  /** What has been saved for this day by someone else, and differs from what this editor had. */
  news: Facts = {};
  private chosenNumbers: boolean | undefined;
  /** The saved day that the editor has seen, and that a save may replace. */
  private seen: PlannedDay | undefined;
  /** The picture that this draft last uploaded. After a lost reply, it is not news. */
  private uploadedId: string | undefined;

  /** `isCorrection`: the day was fixed when it was opened, so only its picture's words are edited. */
  constructor(
    day: PlannedDay | undefined,
    private readonly usual: BoardChoice,
    public isCorrection: boolean,
  ) {
    this.seen = day;
    this.board = boardOf(day, usual);
    this.stored = day?.picture ?? null;
    this.texts = textsOf(day);
    this.chosenNumbers = day?.picture?.numbers;
  }

  /** The query of a write, which the server refuses if the day has changed since. */
  get precondition(): { seen: string } {
    return { seen: versionOf(this.seen) };
  }

  /** After this draft's own save. */
  markSaved(day: PlannedDay | undefined): void {
    this.seen = day;
    this.news = {};
  }

  /** For another date, whose plan a save would replace as a whole. */
  moveTo(day: PlannedDay | undefined): void {
    this.seen = day;
    this.isCorrection = false;
    this.news = changesBetween(factsOf(undefined, this.usual), factsOf(day, this.usual));
  }

  /** Takes over what someone else has saved, wherever this editor has changed nothing. Gives whether there was any. */
  catchUp(day: PlannedDay | undefined): boolean {
    const { seen, usual } = this;
    if (versionOf(day) === versionOf(seen)) return false;
    const own = {
      ...this.board,
      picture: this.hasPicture
        ? { ...this.texts, numbers: this.numbers, id: this.stored?.id ?? this.uploadedId ?? 'new' }
        : null,
    };
    const differences = changesBetween(factsOf(own, usual), factsOf(day, usual));
    const changes = Object.entries(changesBetween(factsOf(seen, usual), factsOf(day, usual)));
    this.news = { ...this.news, ...Object.fromEntries(changes.filter(([name]) => name in differences)) };

    const [before, after] = [seen?.picture, day?.picture];
    const edited = changesBetween(factsOf(seen, usual), factsOf(own, usual));
    const hasOwnWords = Object.keys(this.texts).some((name) => name in edited);
    if (!edited.picture && before?.id !== after?.id) {
      // Words need a picture. The server may have deleted this one, so a save uploads it again.
      if (after || !hasOwnWords) [this.source, this.crop, this.alikeTiles] = [undefined, CENTRED, []];
      this.stored = after ?? null;
    }
    // The shape and the words of a picture go with it, so those of another picture are not taken.
    const isSamePicture = !this.hasPicture || (!!after && after.id === this.stored?.id);
    const board = merge(boardOf(seen, usual), this.board, boardOf(day, usual));
    if (isSamePicture) {
      this.texts = merge(textsOf(seen), this.texts, textsOf(day));
      if (!edited.numbers) this.chosenNumbers = after?.numbers;
    }
    this.board = isSamePicture ? board : { ...this.board, difficulty: board.difficulty };
    this.seen = day;
    this.version++;
    return true;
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
    this.uploadedId = undefined;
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
      Math.floor(Math.min(ownTile, MAX_SIDE_PIXELS / Math.max(board.width, board.height))),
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
    if (file) this.uploadedId = picture?.id;
    return { ...board, picture: picture && { id: picture.id, ...texts, numbers } };
  }
}

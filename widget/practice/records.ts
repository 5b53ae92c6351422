// The player's practice records, and the boards that can set none, as the player had help with them.
import { html, type TemplateResult } from 'lit';
import type { Board } from '../../shared/engine/board.ts';
import { makeBoard } from '../../shared/engine/board-text.ts';
import { timeOrDash } from '../board/meter.ts';
import { figures } from '../core/controls.ts';
import type { Translate } from '../core/language.ts';
import type { BrowserStorage } from '../store/storage.ts';
import type { practice } from '../strings/en/practice.ts';
import type { Deal } from './deal.ts';

const RECORDS = 'practice:records';
const HELPED = 'practice:helped';
const AVERAGE_OF = 5;
/** This many pasted or daily boards keep records of their own. The least recently solved makes way. */
const MAX_BOARDS_WITH_RECORDS = 100;
/** Beyond these, the oldest is forgotten. As many 4×4 boards take 40 KB. */
const MAX_HELPED_BOARDS = 1000;

interface Result {
  moveCount: number;
  timeMs: number;
}

export interface Records {
  /** A size and a level, as in `4x4:easy`, or a pasted or daily board, as in `1 2/0 3`. */
  of: string;
  best: Result | undefined;
  recent: Result[];
}

/** What should be a list, from storage that may be corrupt. */
export function listOf<Item>(stored: unknown): Item[] {
  return Array.isArray(stored) ? stored.filter(Boolean) : [];
}

const isResult = (result?: Partial<Result>): result is Result =>
  [result?.moveCount, result?.timeMs].every(Number.isFinite);

/** The most recently set first. */
function loadRecords(storage: BrowserStorage): Records[] {
  return listOf<Records>(storage.get(RECORDS)).filter(
    ({ of, best, recent }) =>
      typeof of === 'string' && isResult(best) && Array.isArray(recent) && recent.every(isResult),
  );
}

export function recordsFor(storage: BrowserStorage, { board, level, date }: Deal): Records {
  const of = level && !date ? `${board.width}x${board.height}:${level}` : makeBoard(board);
  return loadRecords(storage).find((records) => records.of === of) ?? { of, best: undefined, recent: [] };
}

/** Adds solves to the records that are stored. Gives true if they beat an earlier best, in moves or in time. */
export function addRecords(storage: BrowserStorage, { of, best: added, recent }: Partial<Records>): boolean {
  if (!isResult(added) || !Array.isArray(recent)) return false;
  const all = loadRecords(storage);
  const before = all.find((records) => records.of === of);
  const { moveCount, timeMs } = before?.best ?? added;
  const best = { moveCount: Math.min(moveCount, added.moveCount), timeMs: Math.min(timeMs, added.timeMs) };
  const list = [
    { of, best, recent: [...(before?.recent ?? []), ...recent].slice(-AVERAGE_OF) },
    ...all.filter((records) => records !== before),
  ];
  const dropped = list.filter((records) => records.of?.includes('/')).slice(MAX_BOARDS_WITH_RECORDS);
  storage.set(
    RECORDS,
    list.filter((records) => !dropped.includes(records)),
  );
  return added.moveCount < moveCount || added.timeMs < timeMs;
}

export function renderRecords(t: Translate<typeof practice>, { best, recent }: Records): TemplateResult {
  const moves = (count?: number): string =>
    count?.toLocaleString(t.locale, { maximumFractionDigits: 1 }) ?? '–';
  const average = (figure: keyof Result): number | undefined =>
    recent.length < AVERAGE_OF
      ? undefined
      : recent.reduce((sum, result) => sum + result[figure], 0) / recent.length;
  return html`<section part="statistics" aria-label=${t('records')}><h3>${t('records')}</h3>
    ${figures('record', [
      [t('bestMoves'), moves(best?.moveCount)],
      [t('bestTime'), timeOrDash(best?.timeMs)],
    ])}
    ${figures('record', [
      [t('averageMoves'), moves(average('moveCount'))],
      [t('averageTime'), timeOrDash(average('timeMs'))],
    ])}
  </section>`;
}

/** Help belongs to the board, so it outlasts the game, the tab and a reload. */
export function wasHelped(storage: BrowserStorage, board: Board): boolean {
  return listOf<string>(storage.get(HELPED)).includes(makeBoard(board));
}

export function markHelped(storage: BrowserStorage, board: Board): void {
  if (!wasHelped(storage, board))
    storage.set(
      HELPED,
      [makeBoard(board), ...listOf<string>(storage.get(HELPED))].slice(0, MAX_HELPED_BOARDS),
    );
}

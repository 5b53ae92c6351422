import type { Board } from '../../shared/engine/board.ts';
import type { learn } from '../strings/en/learn.ts';

export interface Lesson {
  /** The keys of its title, of what it says while it is played, and of what it says when it is done. */
  title: keyof typeof learn;
  task?: keyof typeof learn;
  praise: keyof typeof learn;
  board: Board;
  /** It is done once the tiles from 1 up to this one are in their places. */
  lastTile: number;
}

const of3x3 = (...tiles: number[]): Board => ({ width: 3, height: 3, tiles });

/** The coach guides each lesson that has no `task`. The boards are chosen so that it shows each trick in full. */
export const LESSONS: Lesson[] = [
  {
    title: 'lessonSlide',
    task: 'taskSlide',
    praise: 'praiseSlide',
    board: of3x3(1, 2, 3, 4, 0, 6, 7, 5, 8),
    lastTile: 8,
  },
  { title: 'lessonPlace', praise: 'praisePlace', board: of3x3(7, 2, 8, 4, 1, 0, 6, 3, 5), lastTile: 1 },
  { title: 'lessonRow', praise: 'praiseRow', board: of3x3(1, 4, 0, 6, 7, 2, 5, 8, 3), lastTile: 3 },
  { title: 'lessonColumns', praise: 'praiseColumns', board: of3x3(1, 2, 3, 0, 5, 6, 8, 4, 7), lastTile: 8 },
  { title: 'lessonWhole', praise: 'praiseWhole', board: of3x3(6, 1, 8, 5, 4, 2, 0, 7, 3), lastTile: 8 },
];

export function isDone({ lastTile }: Lesson, { tiles }: Board): boolean {
  return tiles.slice(0, lastTile).every((tile, cell) => tile === cell + 1);
}

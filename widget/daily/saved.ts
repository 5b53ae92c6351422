// What the daily widget keeps in the browser. Each difficulty has one game and one result.
import type { DailyPuzzle } from '../../shared/contract/puzzles.ts';
import type { Score } from '../../shared/contract/scores.ts';
import type { Difficulty } from '../../shared/engine/difficulty.ts';
import { Game } from '../../shared/engine/game.ts';
import type { Store } from '../core/store.ts';

export interface Play {
  puzzle: DailyPuzzle;
  game: Game;
  /** How often Start was pressed for this puzzle. */
  tries: number;
}

/** A solve that the server has yet to answer. */
export interface Solve {
  puzzleId: string;
  difficulty: Difficulty;
  moves: string;
  league?: string | undefined;
  /** A first attempt to send it failed. */
  waited?: boolean;
}

/** The server's answer to a solve: a score, or the code of its refusal. */
export interface Verdict extends Solve {
  score?: Score;
  refusal?: string;
}

/** The game that was saved last, and its stored form. A move reads it several times, and restoring replays it all. */
let latest: { text: string; game: Game } | undefined;

export function loadPlay(store: Store, difficulty: Difficulty): Play | undefined {
  const { puzzle, game: saved, tries } = store.get<Play>(`game:${difficulty}`);
  const game = latest && latest.text === JSON.stringify(saved) ? latest.game : Game.restore(saved);
  const whole =
    puzzle?.id === `${puzzle?.date}-${difficulty}` && Date.parse(puzzle.date) && Date.parse(puzzle.endsAt);
  return game && whole ? { puzzle, game, tries: Number(tries) || 0 } : undefined;
}

export function savePlay(store: Store, play: Play): void {
  latest = { text: JSON.stringify(play.game), game: play.game };
  store.set(`game:${play.puzzle.difficulty}`, play);
}

export function loadVerdict(
  store: Store,
  { id, difficulty }: Pick<DailyPuzzle, 'id' | 'difficulty'>,
): Partial<Verdict> {
  const verdict = store.get<Verdict>(`result:${difficulty}`);
  return verdict.puzzleId === id && (verdict.refusal || verdict.score?.best) ? verdict : {};
}

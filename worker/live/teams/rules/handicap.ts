import { MAX_HANDICAP } from '../../../../shared/contract/game-limits.ts';
import type { TeamGame } from '../../../../shared/contract/games.ts';
import { parOf } from '../../../puzzles/daily/generate.ts';
import { type Game, playersOf } from './game.ts';

const DAILY_CELLS = 16;

export function averageRating(game: Game, team: number): number | null {
  const ratings = playersOf(game, team).flatMap(({ rating }) => rating ?? []);
  return ratings.length > 0
    ? Math.round(ratings.reduce((sum, rating) => sum + rating) / ratings.length)
    : null;
}

/** Points are 100 × par ÷ moves, so a rating stands for a number of moves. The weaker team gets the difference. */
export function suggestHandicap(game: Game): TeamGame['suggestedHandicap'] {
  const { difficulty, width, height } = game.settings;
  const [first, second] = [averageRating(game, 1), averageRating(game, 2)];
  if (game.status !== 'setup' || !first || !second) return null;
  const par = (parOf(difficulty) * width * height) / DAILY_CELLS;
  const moves = Math.round(Math.abs((100 * par) / first - (100 * par) / second));
  return { team: first < second ? 1 : 2, moves: Math.min(moves, MAX_HANDICAP) };
}

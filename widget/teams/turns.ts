import { html, type TemplateResult } from 'lit';
import type { GamePage, Turn } from '../../shared/contract/games.ts';
import { fromLetters, opposite } from '../../shared/engine/move.ts';
import { Puzzle } from '../../shared/engine/puzzle.ts';
import type { History } from './history.ts';
import { nameOf, type TeamWords } from './words.ts';

/** Takes a turn's moves back on `puzzle`, and gives them in words, in the order that they were made. */
function rewind(t: TeamWords, puzzle: Puzzle, letters: string): string {
  const words = fromLetters(letters)
    .reverse()
    .map((move) => {
      const tile = puzzle.tileFor(opposite(move)) ?? 0;
      puzzle.move(opposite(move));
      return t(opposite(move), { tile });
    });
  return words.reverse().join(t('comma'));
}

/** The latest turns, newest first. The tiles' numbers come from walking back from each board as it stands. */
export function turnList(
  t: TeamWords,
  { settings, teams, turns }: GamePage,
  history: History,
): TemplateResult | '' {
  if (turns.length === 0) return '';
  const puzzles = teams.map(({ tiles }) => tiles && Puzzle.from({ ...settings, tiles }));
  const renderTurn = ({ number, team, player, skipped, moves, comment }: Turn): TemplateResult => {
    const puzzle = puzzles[team - 1];
    const done = moves && puzzle ? rewind(t, puzzle, moves) : t(skipped ? 'missedTurn' : 'hiddenTurn');
    return html`<li><b>${number}. ${nameOf(t, player)}</b> <span class="quiet">${done}</span>
      ${comment ? html`<q dir="auto">${comment}</q>` : ''}</li>`;
  };
  return html`<section><h3>${t('turns')}</h3>
    <ol class="log turns" part="turns" tabindex="0" aria-label=${t('turns')}>${[...turns].reverse().map(renderTurn)}</ol>
    ${turns[0]?.number === 1 ? '' : history.renderButton(t('olderTurns'), '.turns')}
  </section>`;
}

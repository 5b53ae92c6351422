// The card before Start. It explains the game to a beginner, and greets a player who has been here.
import { html, type TemplateResult } from 'lit';
import type { TodaysPuzzle } from '../../shared/contract/today.ts';
import { isolate } from '../../shared/text.ts';
import { button } from '../core/controls.ts';
import { addDays, formatDate } from '../core/dates.ts';
import type { Translate } from '../core/language.ts';
import type { PlayerToday } from '../store/snapshot.ts';
import { startButton } from './cards.ts';

export interface Opening {
  puzzle: TodaysPuzzle;
  player: PlayerToday | null | undefined;
  start(): void;
  learn(): void;
  review(puzzleId: string): void;
  /** For a device on which nobody has played. */
  signIn: (() => void) | undefined;
}

function renderWeek(t: Translate, today: string, { week }: PlayerToday): TemplateResult {
  const days = [-6, -5, -4, -3, -2, -1, 0].map((offset) => {
    const date = addDays(today, offset);
    const isSolved = week.some((day) => day.date === date);
    return html`<span class=${isSolved ? 'solved' : ''} role="img"
      aria-label="${formatDate(date, t.locale)}: ${t(isSolved ? 'solved' : 'notSolved')}"
      >${formatDate(date, t.locale, { weekday: 'narrow' })}</span>`;
  });
  return html`<div class="week" part="week">${days}</div>`;
}

/** Of the level that is shown, if the player solved that one. */
export function renderYesterday(
  t: Translate,
  { yesterday }: PlayerToday,
  { puzzle, review }: Opening,
): unknown {
  const place = yesterday.find(({ difficulty }) => difficulty === puzzle.difficulty) ?? yesterday[0];
  if (!place) return '';
  const { rank, total, difficulty, closed, puzzleId } = place;
  const text = t(closed ? 'yesterday' : 'yesterdaySoFar', { level: t(difficulty), rank, total });
  return button(text, () => review(puzzleId), { kind: 'link' });
}

export function openingCard(t: Translate, opening: Opening): TemplateResult {
  const { puzzle, player, start, learn, signIn } = opening;
  const heading = html`${player && html`<p>${t('hello', { name: isolate(player.name) })}</p>`}<h3>${t('ready')}</h3>`;
  if (player?.week.length) {
    return html`${heading}${renderWeek(t, puzzle.date, player)}
      ${player.streak ? html`<b>${t('streakOf', { days: player.streak })}</b>` : ''}
      ${startButton(t, start)}${renderYesterday(t, player, opening)}`;
  }
  return html`${heading}
    <p class="quiet">${t('goal')} ${t('parHelp', { par: puzzle.par })}</p>
    <div class="actions">${startButton(t, start)}${button(t('howToPlay'), learn)}</div>
    ${signIn && button(t('playedBefore'), signIn, { kind: 'link' })}`;
}

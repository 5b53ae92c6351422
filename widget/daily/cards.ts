// What lies over the board while no game is being played.
import { html, type TemplateResult } from 'lit';
import type { TodaysPuzzle } from '../../shared/contract/today.ts';
import { addDays } from '../../shared/daily/dates.ts';
import { isolate } from '../../shared/text.ts';
import { button } from '../core/controls.ts';
import { formatDate } from '../core/dates.ts';
import type { Translate } from '../core/language.ts';
import type { PlayerToday } from '../store/snapshot.ts';
import type { Progress } from './progress.ts';

export function startButton(t: Translate, start: () => void): TemplateResult {
  return button(t('start'), start, { kind: 'primary' });
}

export function gaveUpCard(t: Translate): TemplateResult {
  return html`<h3>${t('gaveUp')}</h3><p class="quiet">${t('freeRetry')}</p>`;
}

/** Asks before the game is given up or unranked. The button that goes on with the game is the one to focus. */
export function questionCard(
  t: Translate,
  question: 'giveUp' | 'helpMe',
  agree: () => void,
  decline: () => void,
): TemplateResult {
  return html`<p role="alert">${t(`${question}Question`)}</p>
    ${button(t(question), agree, { kind: question === 'helpMe' ? 'primary' : '' })}
    ${button(t('keepPlaying'), decline, { kind: 'decline' })}`;
}

/** The ranks of the player's best. On a league's page that one comes first, and each says whose it is. */
export function describeRanks(t: Translate, { best, league }: Progress): { label?: string; text: string }[] {
  if (!best?.rank) return [];
  const text = t('rankOf', { rank: best.rank, total: best.total });
  if (!league) return [{ text }];
  const everyone = { label: t('everyone'), text };
  if (!league.rank) return [everyone];
  return [{ label: league.name, text: t('rankOf', { rank: league.rank, total: league.total }) }, everyone];
}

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

/** Yesterday's rank: on the level that is shown if the player solved it, and otherwise on another. */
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

// What lies over the board while no game is being played.
import { html, type TemplateResult } from 'lit';
import type { TodaysPuzzle } from '../../shared/contract/today.ts';
import { button } from '../core/controls.ts';
import type { Translate } from '../core/language.ts';
import type { PlayerToday } from '../store/snapshot.ts';
import type { Panel } from './panel.ts';
import type { Progress } from './progress.ts';

export function startButton(t: Translate, start: () => void): TemplateResult {
  return button(t('start'), start, { kind: 'primary' });
}

export function gaveUpCard(t: Translate): TemplateResult {
  return html`<h3>${t('gaveUp')}</h3><p class="quiet">${t('freeRetry')}</p>`;
}

/** Asks before the game is given up. The button that goes on with the game is the one to focus. */
export function giveUpCard(t: Translate, agree: () => void, decline: () => void): TemplateResult {
  return html`<p role="alert">${t('giveUpQuestion')}</p>
    ${button(t('giveUp'), agree)}
    ${button(t('keepPlaying'), decline, { kind: 'decline' })}`;
}

export interface Opening {
  puzzle: TodaysPuzzle;
  player: PlayerToday | null | undefined;
  challenge: Progress['challenge'];
  start(): void;
  open(panel: Panel): void;
  /** For a device on which nobody has played. */
  signIn: (() => void) | undefined;
}

export function firstVisitCard(t: Translate, { puzzle, start, open, signIn }: Opening): TemplateResult {
  return html`<h3>${t('ready')}</h3>
    <p class="quiet">${t('goal')} ${t('parHelp', { par: puzzle.par })}</p>
    <div class="actions">${startButton(t, start)}${button(t('howToPlay'), () => open({ name: 'howToPlay' }))}</div>
    ${signIn && button(t('playedBefore'), signIn, { kind: 'link' })}`;
}

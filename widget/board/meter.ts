import { html, type TemplateResult } from 'lit';
import type { Game } from '../../shared/engine/game.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { now } from '../core/now.ts';
import '../core/clock.ts';
import { figures } from '../core/controls.ts';
import type { Translate } from '../core/language.ts';

/** A game's clock: running while it is played, and still otherwise. */
export function gameClock(game: Game | undefined): TemplateResult | string {
  const instant = now();
  const elapsed = game?.elapsed(instant) ?? 0;
  return game?.state === 'playing'
    ? html`<slideboard-clock .since=${instant - elapsed}></slideboard-clock>`
    : formatTime(elapsed);
}

/** The move counter, the time, and a third figure such as par. */
export function meter(t: Translate, moves: number, time: unknown, third: [string, unknown]): TemplateResult {
  return figures('meter', [[t('moves'), moves], [t('time'), time], third]);
}

/** A time that the server may not have taken. */
export function timeOrDash(timeMs: number | null | undefined): string {
  return timeMs == null ? '–' : formatTime(timeMs);
}

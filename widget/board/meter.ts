import { html, type TemplateResult } from 'lit';
import type { Game } from '../../shared/engine/game.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { figures } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';

/** The move counter, the clock, and a third figure such as par. */
export function meter(
  host: SlideboardElement,
  game: Game | undefined,
  third: [string, unknown],
  finalTimeMs?: number,
): TemplateResult {
  const t = host.words();
  const now = Date.now();
  const elapsed = game?.elapsed(now) ?? 0;
  const clock =
    game?.state === 'playing'
      ? html`<slideboard-clock .since=${now - elapsed}></slideboard-clock>`
      : formatTime(finalTimeMs ?? elapsed);
  return figures('meter', [[t('moves'), game?.moveCount ?? 0], [t('time'), clock], third]);
}

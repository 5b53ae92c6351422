import { html, type TemplateResult } from 'lit';
import type { RoomRequest, RoomSettings } from '../../shared/contract/races.ts';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { choices } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import { select, selectSide } from '../core/forms.ts';
import { describeLimit, wordsOf } from './words.ts';

const LIMITS = [30, 60, 120, 180, 300, 600, 1200, 1800, 3600];

/** The difficulty, size and time limit of a room. */
export function renderSettings(
  host: SlideboardElement,
  { width, height, difficulty, timeLimitSeconds }: RoomSettings,
  change: (changes: RoomRequest) => void,
): TemplateResult {
  const t = wordsOf(host);
  // Another client may have set a limit that is not on our list.
  const limits = [...new Set([...LIMITS, timeLimitSeconds])].sort((a, b) => a - b);
  return html`${choices(t('difficulty'), DIFFICULTIES, difficulty, t, (level) => change({ difficulty: level }))}
    <div class="race-fields">
      ${selectSide(t('columns'), width, (side) => change({ width: side }))}
      ${selectSide(t('rows'), height, (side) => change({ height: side }))}
      ${select(
        t('timeLimit'),
        limits,
        timeLimitSeconds,
        (seconds) => change({ timeLimitSeconds: seconds }),
        (seconds) => describeLimit(host, seconds),
      )}
    </div>`;
}

import { html, type TemplateResult } from 'lit';
import type { RoomRequest, RoomSettings } from '../../shared/contract/races.ts';
import { MAX_SIDE, MIN_SIDE } from '../../shared/engine/board.ts';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { choices } from '../core/controls.ts';
import type { SlideboardElement } from '../core/element.ts';
import { select } from '../core/forms.ts';
import { describeLimit, wordsOf } from './words.ts';

const SIDES = Array.from({ length: MAX_SIDE - MIN_SIDE + 1 }, (_, at) => MIN_SIDE + at);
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
      ${select(t('columns'), SIDES, width, (side) => change({ width: side }))}
      ${select(t('rows'), SIDES, height, (side) => change({ height: side }))}
      ${select(
        t('timeLimit'),
        limits,
        timeLimitSeconds,
        (seconds) => change({ timeLimitSeconds: seconds }),
        (seconds) => describeLimit(host, seconds),
      )}
    </div>`;
}

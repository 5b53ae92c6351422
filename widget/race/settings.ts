import { html, type TemplateResult } from 'lit';
import type { RoomRequest, RoomSettings } from '../../shared/contract/races.ts';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { choices } from '../core/controls.ts';
import { formatDuration } from '../core/formats.ts';
import { select, selectSize } from '../forms/inputs.ts';
import type { RaceWords } from './words.ts';

const LIMITS = [30, 60, 120, 180, 300, 600, 1200, 1800, 3600];

/** The difficulty, size and time limit of a room. */
export function settingsFields(
  t: RaceWords,
  { width, height, difficulty, timeLimitSeconds }: RoomSettings,
  change: (changes: RoomRequest) => void,
): TemplateResult {
  // Another client may have set a limit that is not on our list.
  const limits = [...new Set([...LIMITS, timeLimitSeconds])].sort((a, b) => a - b);
  return html`${choices(t('difficulty'), DIFFICULTIES, difficulty, t, (level) => change({ difficulty: level }))}
    <div class="race-fields">
      ${selectSize(t, { width, height }, change)}
      ${select(
        t('timeLimit'),
        limits,
        timeLimitSeconds,
        (seconds) => change({ timeLimitSeconds: seconds }),
        (seconds) => formatDuration(seconds, t.locale, 'short'),
      )}
    </div>`;
}

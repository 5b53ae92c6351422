import type { RoomSettings } from '../../shared/contract/races.ts';
import { formatDuration, formatSize } from '../core/formats.ts';
import type { Translate } from '../core/language.ts';
import { account } from '../strings/en/account.ts';
import { forms } from '../strings/en/forms.ts';
import { race } from '../strings/en/race.ts';

export const strings = { ...account, ...forms, ...race };

export type RaceWords = Translate<typeof strings>;

export function describeSettings(t: RaceWords, settings: RoomSettings): string {
  const { difficulty, timeLimitSeconds } = settings;
  return `${formatSize(settings)} · ${t(difficulty)} · ${formatDuration(timeLimitSeconds, t.locale, 'short')}`;
}

/** By error code. The server's own sentences are in English, and written for programmers. */
const REFUSALS: Partial<Record<string, Parameters<RaceWords>[0]>> = {
  switched_off: 'racesOff',
  not_found: 'noSuchRoom',
  room_full: 'roomFull',
  replaced: 'replaced',
  forbidden: 'onlyHost',
  banned: 'banned',
  unauthorized: 'tokenGone',
  unavailable: 'busy',
  rate_limited: 'busy',
};

export function describeRefusal(t: RaceWords, code: string): string {
  return t(REFUSALS[code] ?? 'failed');
}

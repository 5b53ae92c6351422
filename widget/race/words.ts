import type { RoomSettings } from '../../shared/contract/races.ts';
import type { Translate } from '../core/language.ts';
import { account } from '../strings/en/account.ts';
import { forms } from '../strings/en/forms.ts';
import { race } from '../strings/en/race.ts';

export const strings = { ...account, ...forms, ...race };

export type RaceWords = Translate<typeof strings>;

export function describeLimit(t: RaceWords, seconds: number): string {
  return seconds % 60 ? t('seconds', { count: seconds }) : t('minutes', { count: seconds / 60 });
}

export function describeSettings(t: RaceWords, settings: RoomSettings): string {
  const { width, height, difficulty, timeLimitSeconds } = settings;
  return `${width}×${height} · ${t(difficulty)} · ${describeLimit(t, timeLimitSeconds)}`;
}

import type { RoomSettings } from '../../shared/contract/races.ts';
import type { SlideboardElement, Translate } from '../core/element.ts';
import { account } from '../strings/en/account.ts';
import type { common } from '../strings/en/common.ts';
import { forms } from '../strings/en/forms.ts';
import { race } from '../strings/en/race.ts';

const strings = { ...account, ...forms, ...race };

export function wordsOf(host: SlideboardElement): Translate<typeof strings & typeof common> {
  return host.words(strings);
}

export function describeLimit(host: SlideboardElement, seconds: number): string {
  const t = wordsOf(host);
  return seconds % 60 ? t('seconds', { count: seconds }) : t('minutes', { count: seconds / 60 });
}

export function describeSettings(host: SlideboardElement, settings: RoomSettings): string {
  const { width, height, difficulty, timeLimitSeconds } = settings;
  return `${width}×${height} · ${wordsOf(host)(difficulty)} · ${describeLimit(host, timeLimitSeconds)}`;
}

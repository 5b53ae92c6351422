// The operator's variables, as people type them.
import { Refusal } from './refusal.ts';

/** Whether a setting says "off", or what else plainly means that. */
export function isOff(setting: unknown): boolean {
  return /^\s*(off|false|no|0|disabled?)\s*$/i.test(String(setting));
}

export function wrongSetting(name: string, wanted: string, value: unknown): Refusal {
  return new Refusal('unavailable', `The operator must set ${name} to ${wanted}, not "${value}".`, {
    retryAfter: 300,
  });
}

/** A whole number from 1 up, such as 90 or "20,000". Undefined if the setting is missing, empty or off. */
export function countSetting(name: string, setting: string | number | undefined): number | undefined {
  const text = String(setting ?? '').trim();
  if (text === '' || isOff(text)) return undefined;
  const digits = text.replace(/(?<=\d)[,._ ](?=\d{3}(\D|$))/g, '');
  if (!/^0*[1-9]\d{0,8}$/.test(digits)) throw wrongSetting(name, 'a whole number, or "off"', setting);
  return Number(digits);
}

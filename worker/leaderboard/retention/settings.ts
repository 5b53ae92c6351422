import type { Env } from '../../platform/services.ts';
import { countSetting, isOff } from '../../platform/settings.ts';

const DEFAULT_WRITES_A_DAY = 20_000;

export interface Retention {
  /** Undefined while everything is kept. */
  keepDays: number | undefined;
  writesADay: number;
}

export function retentionOf({ KEEP_DAYS, THINNING_WRITES_A_DAY: writes }: Env): Retention {
  return {
    keepDays: countSetting('KEEP_DAYS', KEEP_DAYS),
    writesADay: countSetting('THINNING_WRITES_A_DAY', writes) ?? (isOff(writes) ? 0 : DEFAULT_WRITES_A_DAY),
  };
}

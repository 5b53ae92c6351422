import { html, type TemplateResult } from 'lit';
import { timeOrDash } from '../board/meter.ts';
import { figures } from '../core/controls.ts';
import type { Translate } from '../core/language.ts';
import type { practice } from '../strings/en/practice.ts';
import type { Records } from './records.ts';

export function renderRecords(t: Translate<typeof practice>, { best, average }: Records): TemplateResult {
  const moves = (count?: number): string =>
    count?.toLocaleString(t.locale, { maximumFractionDigits: 1 }) ?? '–';
  return html`<section part="statistics" aria-label=${t('records')}><h3>${t('records')}</h3>
    ${figures('record', [
      [t('bestMoves'), moves(best?.moveCount)],
      [t('bestTime'), timeOrDash(best?.timeMs)],
    ])}
    ${figures('record', [
      [t('averageMoves'), moves(average?.moveCount)],
      [t('averageTime'), timeOrDash(average?.timeMs)],
    ])}
  </section>`;
}

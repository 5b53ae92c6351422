import { html, type TemplateResult } from 'lit';
import type { Usage } from '../../shared/contract/admin.ts';

function describeEnd(fullOn: string | null): string {
  return fullOn ? `be full on about ${fullOn}` : 'last more than ten years';
}

/** When the database will be full, and which settings would put that off. */
export function renderStorage({
  keepDays,
  writesADay,
  bytesADay,
  fullOn,
  advice,
}: Usage['storage']): TemplateResult {
  const kept = keepDays ? `Days older than ${keepDays} are thinned.` : 'Nothing is thinned.';
  const moreWrites =
    advice && advice.writesADay > writesADay
      ? html` and <code>THINNING_WRITES_A_DAY = "${advice.writesADay}"</code>`
      : '';
  return html`<h2>Storage</h2>
    <p id="storage">${kept} A day's play stores about ${(bytesADay / 1e6).toFixed(1)} MB.
      At this pace, the free plan's database will ${describeEnd(fullOn)}.
      ${advice ? html`With <code>KEEP_DAYS = "${advice.keepDays}"</code>${moreWrites} in wrangler.toml, it will ${describeEnd(advice.fullOn)}.` : ''}
      ${fullOn && (!advice || advice.fullOn) ? 'The paid plan holds twenty times as much.' : ''}</p>`;
}

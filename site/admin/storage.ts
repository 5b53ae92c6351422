import { html, type TemplateResult } from 'lit';
import type { Usage } from '../../shared/contract/admin.ts';
import { shareMeter } from './usage.ts';

/** A database that will be full sooner than this gets a red card. */
const SOON_MS = 90 * 86_400_000;

function formatBytes(bytes: number): string {
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} KB` : `${Number((bytes / 1e6).toFixed(1))} MB`;
}

function describeEnd(fullOn: string | null): TemplateResult | string {
  return fullOn ? html`be full on about <time>${fullOn}</time>` : 'last more than ten years';
}

/** When the database will be full, and which settings would put that off. */
export function renderStorage({ storage, freePlan: { databaseBytes: size } }: Usage): TemplateResult {
  const { keepDays, writesADay, bytesADay, fullOn, advice } = storage;
  const isUrgent = !!fullOn && Date.parse(fullOn) - Date.now() < SOON_MS;
  const kept = keepDays ? `Days older than ${keepDays} are thinned.` : 'Nothing is thinned.';
  const moreWrites =
    advice && advice.writesADay > writesADay
      ? html` and <code>THINNING_WRITES_A_DAY = "${advice.writesADay}"</code>`
      : '';
  return html`<section id="storage" class="card storage ${isUrgent ? 'urgent' : ''}">
    <div>
      <div class="heading"><h2>Storage</h2><span>${formatBytes(size.used)} of ${formatBytes(size.limit)}</span></div>
      ${shareMeter('Storage', size)}
    </div>
    <div>
      <p><b>At this pace, the free plan's database will ${describeEnd(fullOn)}.</b></p>
      <p class="quiet">${kept} A day's play stores about ${formatBytes(bytesADay)}.
        ${advice ? html`With <code>KEEP_DAYS = "${advice.keepDays}"</code>${moreWrites} in wrangler.toml, it will ${describeEnd(advice.fullOn)}.` : ''}
        ${fullOn && (!advice || advice.fullOn) ? 'The paid plan holds twenty times as much.' : ''}</p>
    </div>
  </section>`;
}

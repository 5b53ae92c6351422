import { html, type TemplateResult } from 'lit';
import type { Usage } from '../../shared/contract/admin.ts';

type Share = Usage['freePlan']['requests'];

/** Above this share of a limit, it is time to start paying. */
const HIGH_SHARE = 0.7;

const COUNTS: [keyof Usage['counts'], string][] = [
  ['newPlayers', 'New players'],
  ['starts', 'Starts'],
  ['solves', 'Solves'],
  ['improvements', 'Improvements'],
  ['leagueSolves', 'In leagues'],
];
const SHARES: [keyof Usage['freePlan'], string][] = [
  ['rowsWritten', 'Rows written'],
  ['rowsRead', 'Rows read'],
  ['requests', 'Requests'],
];

export function shareMeter(label: string, { used, limit }: Share): TemplateResult {
  return html`<meter aria-label=${label} max=${limit} high=${limit * HIGH_SHARE} optimum="0" value=${used}></meter>`;
}

export function renderCounts({ counts, thinned }: Usage): TemplateResult {
  return html`<dl class="figures">${COUNTS.map(
    ([name, label]) => html`<div><dt>${label}</dt><dd>${counts[name].toLocaleString('en')}</dd></div>`,
  )}</dl>
    ${thinned ? html`<p class="quiet">This day has been thinned, so its starts and solves can no longer be counted.</p>` : ''}`;
}

export function renderShares({ freePlan }: Usage): TemplateResult {
  return html`<section class="card">
    <h2>Use of the free plan</h2>
    <p class="quiet">Estimated from the day's counts.</p>
    <ul class="columns">${SHARES.map(([name, label]) => {
      const { used, limit } = freePlan[name];
      return html`<li>
        <div class="heading"><span>${label}</span><b>${((100 * used) / limit).toFixed(1)}%</b></div>
        ${shareMeter(label, freePlan[name])}
        <span class="quiet">${used.toLocaleString('en')} of ${limit.toLocaleString('en')}</span>
      </li>`;
    })}</ul>
  </section>`;
}

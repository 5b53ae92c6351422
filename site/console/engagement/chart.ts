// A line chart over a run of days. Its words are HTML, so they keep their size however wide the drawing is.
import { html, svg, type TemplateResult } from 'lit';
import { nameDay } from '../words.ts';

export interface Series {
  name: string;
  /** One for each date. Undefined where there is no figure, which leaves a gap in the line. */
  values: (number | undefined)[];
}

export interface Chart {
  title: string;
  /** What the figures mean. */
  note: string;
  series: Series[];
  format(value: number): string;
  /** The top of the scale, for a highest value. */
  roundUp(highest: number): number;
}

/** The drawing is this wide and high in its own units, and stretches. */
const SIDE = 100;
/** With more days than this, only a figure that has no neighbour gets a dot. */
const MAX_DOTS = 14;

/** A round number whose half is whole. */
export function roundCount(highest: number): number {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(highest)));
  return unit * ([2, 4, 6, 8].find((step) => step * unit >= highest) ?? 10);
}

function renderSeries({ values }: Series, kind: number, top: number): TemplateResult {
  const points = values.map((value, at) =>
    value === undefined ? '' : `${((at + 0.5) * SIDE) / values.length} ${SIDE - (value * SIDE) / top}`,
  );
  const line = points.map((point, at) => point && `${points[at - 1] ? 'L' : 'M'}${point}`);
  const hasDot = (at: number): boolean => values.length <= MAX_DOTS || !(points[at - 1] || points[at + 1]);
  const dots = points.map((point, at) => (point && hasDot(at) ? `M${point}h0` : ''));
  return svg`<g class="series-${kind}"><path d=${line.join('')}></path><path class="dots" d=${dots.join('')}></path></g>`;
}

function describeRange({ format }: Chart, { name, values }: Series): string {
  const known = values.filter((value) => value !== undefined);
  const latest = known.at(-1);
  if (latest === undefined) return `${name}: none.`;
  return `${name}: lowest ${format(Math.min(...known))}, highest ${format(Math.max(...known))}, latest ${format(latest)}.`;
}

function cellOf({ format }: Chart, value: number | undefined): string {
  return value === undefined ? '–' : format(value);
}

function renderPlot(chart: Chart, dates: string[]): TemplateResult {
  const { title, series, format } = chart;
  const top = chart.roundUp(
    Math.max(1, ...series.flatMap(({ values }) => values.map((value) => value ?? 0))),
  );
  const width = SIDE / dates.length;
  const renderDay = (date: string, at: number): TemplateResult => {
    const figures = series.map(({ name, values }) => `${name}: ${cellOf(chart, values[at])}`);
    return svg`<rect x=${at * width} width=${width} height=${SIDE}><title>${[nameDay(date), ...figures].join('\n')}</title></rect>`;
  };
  const ends = new Set([dates[0] ?? '', dates.at(-1) ?? '']);
  return html`<div class="plot">
    <div class="scale" aria-hidden="true">${[top, top / 2, 0].map((value) => html`<span>${format(value)}</span>`)}</div>
    <svg viewBox="0 0 ${SIDE} ${SIDE}" preserveAspectRatio="none" role="img"
      aria-label="${title}. ${series.map((one) => describeRange(chart, one)).join(' ')}">
      <path class="grid" d="M0 0H${SIDE}M0 ${SIDE / 2}H${SIDE}M0 ${SIDE}H${SIDE}"></path>
      ${series.map((one, kind) => renderSeries(one, kind, top))}${dates.map(renderDay)}
    </svg>
    <div class="dates" aria-hidden="true">${[...ends].map((date) => html`<span>${nameDay(date)}</span>`)}</div>
  </div>
  <ul class="legend">${series.map(
    ({ name }, kind) =>
      html`<li><svg viewBox="0 0 28 8" aria-hidden="true" class="series-${kind}"><path d="M2 4H26"></path></svg>${name}</li>`,
  )}</ul>`;
}

function renderTable(chart: Chart, dates: string[]): TemplateResult {
  const { title, series } = chart;
  const renderRow = (date: string, at: number): TemplateResult =>
    html`<tr><th scope="row">${nameDay(date, 'medium')}</th>${series.map(({ values }) => html`<td>${cellOf(chart, values[at])}</td>`)}</tr>`;
  return html`<details><summary>Show as a table</summary><table aria-label=${title}>
    <thead><tr><th scope="col">Day</th>${series.map(({ name }) => html`<th scope="col">${name}</th>`)}</tr></thead>
    <tbody>${dates.map(renderRow).reverse()}</tbody>
  </table></details>`;
}

export function renderChart(chart: Chart, dates: string[]): TemplateResult {
  const hasFigures = chart.series.some(({ values }) => values.some((value) => value !== undefined));
  return html`<section class="card trend">
    <h3>${chart.title}</h3>
    <p class="quiet">${chart.note}</p>
    ${hasFigures ? [renderPlot(chart, dates), renderTable(chart, dates)] : html`<p>There is no figure for these days.</p>`}
  </section>`;
}

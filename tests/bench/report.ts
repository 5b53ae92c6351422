export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export const median = (values) => percentile(values, 0.5);

const show = (cell) =>
  typeof cell === 'number' ? cell.toLocaleString('en', { maximumFractionDigits: cell < 100 ? 2 : 0 }) : cell;

/** Prints a table in Markdown. */
export function table(title, head, rows) {
  const lines = [head, head.map(() => '---'), ...rows.map((row) => row.map(show))];
  const widths = head.map((_, at) => Math.max(...lines.map((line) => line[at].length)));
  console.log(`\n## ${title}\n`);
  for (const line of lines) console.log(`| ${line.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |`);
}

/** Each target is `[what, measured, 'at most' | 'at least', limit]`. A miss is reported, and is no failure. */
export function targets(list) {
  const verdict = (value, bound, limit) =>
    (bound === 'at most' ? value <= limit : value >= limit) ? 'met' : 'MISSED';
  table(
    'Targets',
    ['what', 'measured', 'target', ''],
    list.map(([what, value, bound, limit]) => [
      what,
      value,
      `${bound} ${show(limit)}`,
      verdict(value, bound, limit),
    ]),
  );
}

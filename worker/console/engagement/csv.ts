// The figures as a CSV file. It holds only dates and numbers, so nothing needs quoting.

import type { EngagementDay } from '../../../shared/contract/engagement.ts';
import { DIFFICULTIES } from '../../../shared/engine/difficulty.ts';
import type { CsvFile } from '../../platform/http/csv.ts';
import type { EditionRow } from '../../puzzles/editions/tables.ts';

type Column = [name: string, cell: (day: EngagementDay) => string | number | null | undefined];

const COUNTS: Column[] = [
  ['date', (day) => day.date],
  ['started', (day) => day.started],
  ['finished', (day) => day.finished],
  ['finished_unranked', (day) => day.finishedUnranked],
  ['new_players', (day) => day.newPlayers],
  ['returning_players', (day) => day.returningPlayers],
  ['cohort_1', (day) => day.cohort1],
  ['back_1', (day) => day.back1],
  ['cohort_7', (day) => day.cohort7],
  ['back_7', (day) => day.back7],
  ['cohort_30', (day) => day.cohort30],
  ['back_30', (day) => day.back30],
];

const MEDIANS_OF_ONE_LEVEL: Column[] = [
  ['median_moves', ({ medians }) => medians[0]?.moveCount],
  ['median_time_ms', ({ medians }) => medians[0]?.timeMs],
];

const MEDIANS_OF_ALL_LEVELS = DIFFICULTIES.flatMap((level): Column[] => {
  const of = ({ medians }: EngagementDay) => medians.find(({ difficulty }) => difficulty === level);
  return [
    [`median_moves_${level}`, (day) => of(day)?.moveCount],
    [`median_time_ms_${level}`, (day) => of(day)?.timeMs],
  ];
});

export function makeCsv(edition: EditionRow, days: EngagementDay[]): CsvFile {
  const columns = [...COUNTS, ...(edition.hasAllLevels ? MEDIANS_OF_ALL_LEVELS : MEDIANS_OF_ONE_LEVEL)];
  const lines = [columns.map(([name]) => name), ...days.map((day) => columns.map(([, cell]) => cell(day)))];
  const name = [edition.id, 'engagement', days[0]?.date, days.length > 1 && `to-${days.at(-1)?.date}`];
  return {
    name: `${name.filter(Boolean).join('-')}.csv`,
    text: lines.map((cells) => `${cells.join(',')}\r\n`).join(''),
  };
}

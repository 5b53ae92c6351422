// What the engagement screen makes of a run of days: its totals, and its charts.
import type { EngagementDay } from '../../../shared/contract/engagement.ts';
import { DIFFICULTIES } from '../../../shared/engine/difficulty.ts';
import { formatTime } from '../../../shared/engine/time.ts';
import { capitalise } from '../words.ts';
import { type Chart, roundCount, type Series } from './chart.ts';

type Count = Exclude<keyof EngagementDay, 'date' | 'medians'>;

const MINUTE_MS = 60_000;
/** A day's newcomers are few, so over a longer time their share is taken a week at a time. */
const POOLED_DAYS = 7;

const RETURNS: [name: string, back: Count, cohort: Count][] = [
  ['After 1 day', 'back1', 'cohort1'],
  ['After 7 days', 'back7', 'cohort7'],
  ['After 30 days', 'back30', 'cohort30'],
];

function formatCount(value: number): string {
  return value.toLocaleString('en', { maximumFractionDigits: 1 });
}

function formatPercent(value: number): string {
  return `${Math.round(value)}%`;
}

function percentOf(part: number, whole: number): number | undefined {
  return whole > 0 ? (100 * part) / whole : undefined;
}

function sumOf(days: EngagementDay[], count: Count): number {
  return days.reduce((total, day) => total + day[count], 0);
}

/** A share comes with its two counts, since one of two players is no trend. */
export function totalsOf(days: EngagementDay[]): { label: string; value: string; basis: string }[] {
  const sum = (count: Count): number => sumOf(days, count);
  const share = (label: string, part: Count, whole: Count) => {
    const percent = percentOf(sum(part), sum(whole));
    return percent === undefined
      ? { label, value: '–', basis: 'nobody to count' }
      : {
          label,
          value: formatPercent(percent),
          basis: `${formatCount(sum(part))} of ${formatCount(sum(whole))}`,
        };
  };
  return [
    { label: 'Players', value: formatCount(sum('started') / days.length), basis: 'a day, on average' },
    { label: 'New players', value: formatCount(sum('newPlayers')), basis: 'in all' },
    share('Finished', 'finished', 'started'),
    share('Finished unranked', 'finishedUnranked', 'finished'),
    ...RETURNS.map(([name, back, cohort]) => share(`Back ${name.toLowerCase()}`, back, cohort)),
  ];
}

/** The main puzzles have a line for each level. An edition has one puzzle a day, whatever its level. */
function mediansOf(days: EngagementDay[], figure: 'moveCount' | 'timeMs', isMain: boolean): Series[] {
  if (!isMain)
    return [{ name: 'Median', values: days.map(({ medians }) => medians[0]?.[figure] ?? undefined) }];
  return DIFFICULTIES.map((level) => ({
    name: capitalise(level),
    values: days.map(({ medians }) => medians.find((one) => one.difficulty === level)?.[figure] ?? undefined),
  }));
}

export function chartsOf(days: EngagementDay[], isMain: boolean): Chart[] {
  const line = (name: string, count: Count): Series => ({ name, values: days.map((day) => day[count]) });
  const pooled = days.length > POOLED_DAYS ? POOLED_DAYS : 1;
  const pools = days.map((_, at) => days.slice(Math.max(0, at + 1 - pooled), at + 1));
  const ofCounts = { format: formatCount, roundUp: roundCount };
  return [
    {
      title: 'Started and finished',
      note: 'Players who started a puzzle of the day, and those who finished one before it closed, ranked or not.',
      series: [line('Started', 'started'), line('Finished', 'finished')],
      ...ofCounts,
    },
    {
      title: 'New and returning',
      note: 'A player is new on their first day here. A guest in another browser is another player.',
      series: [line('New', 'newPlayers'), line('Returning', 'returningPlayers')],
      ...ofCounts,
    },
    {
      title: 'Coming back',
      note: `The share of new players who played again exactly 1, 7 or 30 days later, by the day of their return.${pooled > 1 ? ` Each point covers up to ${pooled} days.` : ''}`,
      series: RETURNS.map(([name, back, cohort]) => ({
        name,
        values: pools.map((pool) => percentOf(sumOf(pool, back), sumOf(pool, cohort))),
      })),
      format: formatPercent,
      roundUp: (highest) => Math.min(100, roundCount(highest)),
    },
    {
      title: 'Use of help',
      note: 'Players who finished unranked: with the coach, or out of time in a contest. Other help is not seen.',
      series: [line('Finished unranked', 'finishedUnranked')],
      ...ofCounts,
    },
    {
      title: 'Median moves',
      note: 'Of each player’s best ranked solve.',
      series: mediansOf(days, 'moveCount', isMain),
      ...ofCounts,
    },
    {
      title: 'Median time',
      note: 'Of the first solves that were timed, in minutes and seconds.',
      series: mediansOf(days, 'timeMs', isMain),
      format: (ms) => formatTime(ms).replace(/\.\d$/, ''),
      roundUp: (highest) => MINUTE_MS * roundCount(highest / MINUTE_MS),
    },
  ];
}

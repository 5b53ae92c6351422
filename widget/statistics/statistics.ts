import { html, type TemplateResult } from 'lit';
import { getPlayerStats, getPuzzleStats } from '../../shared/client/calls/rankings.ts';
import type { DailyPuzzle } from '../../shared/contract/puzzles.ts';
import type { PastRace } from '../../shared/contract/races.ts';
import type { Score } from '../../shared/contract/scores.ts';
import type { PlayerStats, PuzzleStats } from '../../shared/contract/statistics.ts';
import { DIFFICULTIES } from '../../shared/engine/difficulty.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { figures } from '../core/controls.ts';
import { formatDate } from '../core/dates.ts';
import type { SlideboardElement } from '../core/element.ts';
import { Remote } from '../core/remote.ts';
import { result as strings } from '../strings/en/result.ts';
import { renderChart } from './chart.ts';
import styles from './statistics.css';

const HISTORY_ROWS = 10;

/** The player's record, and how their solve of a puzzle compares. */
export class StatisticsView {
  private readonly stats: Remote<[PlayerStats, PuzzleStats]>;

  constructor(private readonly host: SlideboardElement) {
    host.adopt(styles);
    this.stats = new Remote(host);
  }

  render({ id }: DailyPuzzle, player: string, score: Score | undefined): TemplateResult | '' {
    const { host } = this;
    const { server } = host;
    const t = host.words(strings);
    const stats = this.stats.get(JSON.stringify([server.api, id, player, score]), () =>
      Promise.all([
        getPlayerStats(server, player, { limit: HISTORY_ROWS }),
        getPuzzleStats(server, id, { player }),
      ]),
    );
    if (!stats) return score ? html`<section>${this.stats.renderBox()}</section>` : '';
    const [record, spread] = stats;
    const mine = record.history.find((solve) => solve.puzzleId === id);
    return html`<section part="statistics" aria-label=${t('statistics')}>
      <h3>${t('statistics')}</h3>
      ${figures('record', [
        [t('puzzlesSolved'), record.solved],
        [t('streak'), record.currentStreak],
        [t('longestStreak'), record.longestStreak],
      ])}
      ${!spread.betterThan ? '' : html`<p class="standing"><b>${t('betterThan', { percent: spread.betterThan })}</b></p>`}
      ${mine && renderChart(host, spread, mine.moveCount)}
      ${record.solved + record.races.length > 0 ? this.renderHistory(record) : ''}
    </section>`;
  }

  private renderHistory({ bests, history, races }: PlayerStats): TemplateResult {
    const t = this.host.words(strings);
    const row = (label: string, { moveCount, timeMs }: PlayerStats['bests']['easy']): TemplateResult =>
      html`<tr><td>${label}</td><td class="value">${moveCount ?? '–'}</td>
        <td class="value">${timeMs === null ? '–' : formatTime(timeMs)}</td></tr>`;
    const table = (heading: string, rows: TemplateResult[]): TemplateResult =>
      html`<table><thead><tr><th scope="col">${heading}</th><th scope="col" class="value">${t('moves')}</th>
        <th scope="col" class="value">${t('time')}</th></tr></thead><tbody>${rows}</tbody></table>`;
    const day = (date: string): string =>
      formatDate(date, this.host.locale, { month: 'short', day: 'numeric' });
    const raceRow = ({
      date,
      width,
      height,
      status,
      rank,
      racers,
      moveCount,
      timeMs,
    }: PastRace): TemplateResult => {
      // Isolated, or Arabic would turn 10×7 into 7×10.
      const label = `${day(date)} · \u2066${width}×${height}\u2069`;
      if (status !== 'finished') return row(label, { moveCount, timeMs: null });
      return row(`${label} · ${t('rankOf', { rank, total: racers })}`, { moveCount, timeMs });
    };
    return html`<details><summary>${t('history')}</summary>
      ${table(
        t('best'),
        DIFFICULTIES.map((level) => row(t(level), bests[level])),
      )}
      ${table(
        t('date'),
        history.map((solve) => row(`${day(solve.date)} · ${t(solve.difficulty)}`, solve)),
      )}
      ${races.length > 0 ? table(t('races'), races.map(raceRow)) : ''}
    </details>`;
  }
}

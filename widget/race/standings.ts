import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Racer } from '../../shared/contract/race-messages.ts';
import { formatTime } from '../../shared/engine/time.ts';
import { iconButton, PLAY_ICON } from '../core/controls.ts';
import type { RoomConnection } from './connection.ts';
import type { Shortlist } from './shortlist.ts';
import type { RaceWords } from './words.ts';

export type Standing = Racer & { rank: number };

/** The time of one who finished, or else why they have none. */
export function describeOutcome(
  t: RaceWords,
  { status, timeMs = 0 }: Pick<Racer, 'status' | 'timeMs'>,
): TemplateResult | string {
  if (status === 'finished' || status === 'racing') return formatTime(timeMs);
  return html`<span class="stopped">${t(status)}</span>`;
}

/** Where nobody has finished or still races, all share the first rank, which would read as a win. */
export function describeRank({ rank, status }: Standing): string {
  return rank === 1 && status !== 'finished' && status !== 'racing' ? '–' : String(rank);
}

/** The ranking of a round, as it moves. `replay` is given once the round is saved. */
export function standingsTable(
  t: RaceWords,
  connection: RoomConnection,
  standings: Standing[],
  shortlist: Shortlist,
  replay?: (player: string) => void,
): TemplateResult {
  const rows = shortlist.pick(standings, connection.playerId);
  return html`<section class="standings" aria-label=${t('standings')}>
    <table part="ranking" aria-label=${t('standings')}>
      <thead><tr>
        <th scope="col" class="place"><span aria-hidden="true">#</span><span class="unseen">${t('rank')}</span></th>
        <th scope="col">${t('racer')}</th>
        <th scope="col" class="value">${t('moves')}</th>
        <th scope="col" class="value time">${t('time')}</th>
        ${replay ? html`<td class="tool"></td>` : ''}
      </tr></thead>
      <tbody>${repeat(
        rows,
        ({ id }) => id,
        (standing) => standingRow(t, connection, standing, replay),
      )}</tbody>
    </table>
    ${shortlist.renderToggle(standings.length)}
  </section>`;
}

function standingRow(
  t: RaceWords,
  connection: RoomConnection,
  standing: Standing,
  replay?: (player: string) => void,
): TemplateResult {
  const { id, status, moveCount, progress } = standing;
  const { state, round, people = [] } = connection.room ?? {};
  const { name = '', online } = people.find((person) => person.id === id) ?? {};
  const mine = id === connection.playerId;
  const running = status === 'racing' && state === 'playing';
  const time = running
    ? html`<slideboard-clock class="stopped" .since=${connection.localTime(round?.startsAt ?? 0)}></slideboard-clock>`
    : describeOutcome(t, standing);
  return html`<tr class="${mine ? 'me' : ''} ${status}" part="row ${mine ? 'row-me' : ''}" aria-current=${mine || nothing}>
    <td class="place">${state === 'ready' ? '–' : describeRank(standing)}</td>
    <td class="who">
      <bdi>${name}</bdi>${running && !online ? html` <span class="tag">${t('away')}</span>` : ''}
      <progress part="progress" max="100" value=${progress} aria-label=${t('progressOf', { name })}></progress>
    </td>
    <td class="value">${moveCount}</td>
    <td class="value time">${time}</td>
    ${replay ? html`<td class="value tool">${iconButton(PLAY_ICON, t('replayOf', { name }), () => replay(id))}</td>` : ''}
  </tr>`;
}

import { html, nothing, type TemplateResult } from 'lit';
import type { RoomMessage } from '../../shared/contract/race-messages.ts';
import type { Shortlist } from './shortlist.ts';
import type { RaceWords } from './words.ts';

type Person = RoomMessage['people'][number];

/** Who is in the room, with their wins. */
export function peopleTable(
  t: RaceWords,
  { people, online, hostId }: RoomMessage,
  playerId: string | null,
  shortlist: Shortlist,
): TemplateResult {
  const listed = people
    .filter((person) => person.online || person.wins > 0)
    .sort((a, b) => b.wins - a.wins || Number(a.watching) - Number(b.watching));
  const nameless = online - people.filter((person) => person.online).length;
  const row = (person: Person): TemplateResult => {
    const mine = person.id === playerId;
    const tags = [
      mine && t('yourself'),
      person.id === hostId && t('host'),
      person.watching && t('watching'),
      !person.online && t('away'),
    ];
    return html`<tr class=${mine ? 'me' : ''} aria-current=${mine || nothing}>
      <td class="who"><bdi>${person.name}</bdi>${tags.map((tag) => (tag ? html` <span class="tag">${tag}</span>` : ''))}</td>
      <td class="value">${person.wins}</td>
    </tr>`;
  };
  return html`<section class="people" part="people" aria-label=${t('online', { count: online })}>
    <h3>${t('online', { count: online })}</h3>
    ${
      listed.length > 0
        ? html`<table>
          <thead><tr><th scope="col">${t('racer')}</th><th scope="col" class="value">${t('wins')}</th></tr></thead>
          <tbody>${shortlist.pick(listed, playerId).map(row)}</tbody>
        </table>`
        : ''
    }
    ${shortlist.renderToggle(listed.length)}
    ${nameless > 0 ? html`<p class="quiet">${t('moreWatching', { count: nameless })}</p>` : ''}
  </section>`;
}

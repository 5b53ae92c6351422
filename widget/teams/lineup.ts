import { html, type TemplateResult } from 'lit';
import { SEEN_EVERY_MS } from '../../shared/contract/game-limits.ts';
import type { Slot, Team, TeamGame } from '../../shared/contract/games.ts';
import type { SlideboardElement } from '../core/element.ts';
import type { SlotTools } from './slot-tools.ts';
import { describeAgo, listFacts, wordsOf } from './words.ts';

function describeSlot(host: SlideboardElement, game: TeamGame, slot: Slot): string {
  const t = wordsOf(host);
  const { status, master, rating, lastSeenAt, invitation, vanished } = slot;
  const open = game.status !== 'finished';
  return listFacts(
    status === 'joined' && t(master ? 'master' : 'joined'),
    open && invitation && t('reserved'),
    rating !== null && t('ratingOf', { rating }),
    open &&
      slot.number !== game.me.slot &&
      lastSeenAt &&
      t('lastSeen', { when: describeAgo(host, lastSeenAt, 2 * SEEN_EVERY_MS) }),
    vanished && status === 'joined' && t('vanished'),
  );
}

function renderSlot(host: SlideboardElement, game: TeamGame, slot: Slot, tools: SlotTools): TemplateResult {
  const t = wordsOf(host);
  const { number, player, invitation } = slot;
  const { turn, me } = game;
  const name = (player ?? invitation?.player)?.name;
  const mine = !!name && number === me.slot && (me.role === 'invited') === !player;
  const mark = number === turn?.slot ? 'movesNow' : number === turn?.nextSlot ? 'movesNext' : undefined;
  return html`<li class=${mine ? 'mine' : ''}>
    <div class="slot">
      <div>
        <p class="line ${player ? '' : 'absent'}"><bdi>${name ?? t(invitation ? 'invitationLink' : 'emptySlot')}</bdi></p>
        <p class="quiet">${listFacts(mine && t('you'), describeSlot(host, game, slot))}</p>
      </div>
      ${mark && html`<span class="badge ${mark === 'movesNow' ? 'strong' : ''}">${t(mark)}</span>`}
      ${tools.renderToggle(game, slot)}
    </div>
    ${tools.render(game, slot)}
  </li>`;
}

/** The players by team, in playing order. */
export function renderLineup(host: SlideboardElement, game: TeamGame, tools: SlotTools): TemplateResult[] {
  const t = wordsOf(host);
  return game.teams.map(({ number, slots, averageRating, handicap, solved }: Team) => {
    const name = game.settings.type === 'zen' ? t('theTeam') : t('teamName', { team: number });
    const facts = listFacts(
      averageRating !== null && t('averageRating', { rating: averageRating }),
      handicap && t('handicapOf', { moves: handicap }),
      solved && t('boardSolved'),
    );
    return html`<section class="lineup" part="lineup" aria-label=${name}>
      <div class="row spread"><h3>${name}</h3><p class="quiet">${facts}</p></div>
      <ol>${slots.map((slot) => renderSlot(host, game, slot, tools))}</ol>
    </section>`;
  });
}

import { html, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { SEEN_EVERY_MS } from '../../shared/contract/game-limits.ts';
import type { Slot, Team } from '../../shared/contract/games.ts';
import { button, iconButton } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { GamePart } from './game-part.ts';
import { canInvite, canManage } from './slot-tools.ts';
import { describeAgo, listFacts, nameOfTeam } from './words.ts';

const DOTS_ICON = 'M5 11.5v1M12 11.5v1M19 11.5v1';

/** The players by team, in playing order. */
class Lineup extends GamePart {
  /** The number of the slot whose tools the master has open. */
  @state() private openSlot?: number;

  protected override render(): TemplateResult[] {
    return this.game.teams.map((team) => this.renderTeam(team));
  }

  private renderTeam({ number, slots, averageRating, handicap, solved }: Team): TemplateResult {
    const { t } = this;
    const name = nameOfTeam(t, this.game.settings, number);
    const facts = listFacts(
      averageRating !== null && t('averageRating', { rating: averageRating }),
      handicap && t('handicapOf', { moves: handicap }),
      solved && t('boardSolved'),
    );
    return html`<section class="lineup" part="lineup" aria-label=${name}>
      <div class="row spread"><h3>${name}</h3><p class="quiet">${facts}</p></div>
      <ol>${slots.map((slot) => this.renderSlot(slot))}</ol>
    </section>`;
  }

  private renderSlot(slot: Slot): TemplateResult {
    const { t, game } = this;
    const { number, player, invitation } = slot;
    const { turn, me } = game;
    const name = (player ?? invitation?.player)?.name;
    const isMine = !!name && number === me.slot && (me.role === 'invited') === !player;
    const mark = number === turn?.slot ? 'movesNow' : number === turn?.nextSlot ? 'movesNext' : undefined;
    const hasTools = canManage(game, slot);
    const followHolder = ({ detail }: CustomEvent<number>): void => {
      this.openSlot = detail;
    };
    const tools = html`<slideboard-slot-tools .game=${game} .live=${this.live} .managed=${slot} @moved=${followHolder}></slideboard-slot-tools>`;
    return html`<li class=${isMine ? 'mine' : ''}>
      <div class="slot">
        <div>
          <p class="line ${player ? '' : 'absent'}"><bdi>${name ?? t(invitation ? 'invitationLink' : 'emptySlot')}</bdi></p>
          <p class="quiet">${listFacts(isMine && t('you'), this.describeSlot(slot))}</p>
        </div>
        ${mark && html`<span class="badge ${mark === 'movesNow' ? 'strong' : ''}">${t(mark)}</span>`}
        ${hasTools ? this.renderToggle(slot) : ''}
      </div>
      ${hasTools && this.openSlot === number ? tools : ''}
    </li>`;
  }

  private renderToggle(slot: Slot): TemplateResult {
    const { t } = this;
    const { number } = slot;
    const pressed = this.openSlot === number;
    const toggle = (): void => {
      this.openSlot = pressed ? undefined : number;
    };
    if (!canInvite(this.game, slot))
      return iconButton(DOTS_ICON, t('manageSlot', { slot: number }), toggle, { pressed });
    const label = html`${t(slot.player ? 'replace' : 'invite')}<span class="unseen">${t('forSlot', { slot: number })}</span>`;
    return button(label, toggle, { pressed });
  }

  private describeSlot({ number, status, master, rating, lastSeenAt, invitation, vanished }: Slot): string {
    const { t, game } = this;
    const isOpen = game.status !== 'finished';
    return listFacts(
      status === 'joined' && t(master ? 'master' : 'joined'),
      isOpen && invitation && t('reserved'),
      rating !== null && t('ratingOf', { rating }),
      isOpen &&
        number !== game.me.slot &&
        lastSeenAt &&
        t('lastSeen', { when: describeAgo(t, this.store.localTime(lastSeenAt), 2 * SEEN_EVERY_MS) }),
      vanished && status === 'joined' && t('vanished'),
    );
  }
}

define('slideboard-lineup', Lineup);

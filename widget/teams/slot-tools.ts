import { html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import {
  arrangeGame,
  getMyGames,
  invite,
  remindInvited,
  removePlayer,
  withdrawInvitation,
} from '../../shared/client/calls/games.ts';
import type { Slot, TeamGame } from '../../shared/contract/games.ts';
import type { PlayerName } from '../../shared/contract/players.ts';
import { button } from '../core/controls.ts';
import { define } from '../core/define.ts';
import { makeLink } from '../core/links.ts';
import { Load } from '../core/load.ts';
import { GamePart } from './game-part.ts';
import { slotsOf, swapped } from './slots.ts';

const MOST_SUGGESTED = 8;

export function canInvite({ status }: TeamGame, slot: Slot): boolean {
  return !slot.invitation && (status === 'setup' ? !slot.player : slot.vanished && !slot.master);
}

/** Whether the reader can do anything with a slot. */
export function canManage(game: TeamGame, slot: Slot): boolean {
  const { me, status } = game;
  if (me.role !== 'master' || status === 'finished') return false;
  return status === 'setup' || !!slot.invitation || canInvite(game, slot);
}

/** What the master can do with one slot. Fires `moved` with the number of the slot that its holder went to. */
class SlotTools extends GamePart {
  @property({ attribute: false }) managed!: Slot;

  /** The people in the master's games. */
  private readonly acquaintances = new Load(this, {
    args: () => (canInvite(this.game, this.managed) ? [] : undefined),
    fetch: async (): Promise<PlayerName[]> => {
      const { games } = await this.store.call(getMyGames);
      const players = games.flatMap(slotsOf).flatMap(({ player }) => player ?? []);
      return [...new Map(players.map((player) => [player.id, player])).values()];
    },
  });

  protected override render(): TemplateResult {
    const { game, managed: slot } = this;
    return html`<div class="box tools" tabindex="-1">
      ${canInvite(game, slot) ? this.renderInviting(slot) : this.renderInvitation(slot)}
      ${game.status === 'setup' && slot.status !== 'empty' ? this.renderArranging(slot) : ''}
      ${this.actions.renderOutcome('tool')}
    </div>`;
  }

  private renderInviting({ number }: Slot): TemplateResult {
    const { t, live } = this;
    const send = async (typed: string): Promise<string | undefined> => {
      if (!typed.trim()) return t('typeId');
      await live.change(invite, number, typed.trim());
      this.widget.focusOn('.tools');
      return undefined;
    };
    const present = slotsOf(this.game).flatMap(({ player, invitation }) => [
      player?.id,
      invitation?.player?.id,
    ]);
    const suggested = (this.acquaintances.value ?? [])
      .filter(({ id }) => !present.includes(id))
      .slice(0, MOST_SUGGESTED)
      .map(({ id, name }) =>
        this.renderTool(html`<bdi class="line">${name}</bdi>`, () => live.change(invite, number, id)),
      );
    return html`${this.renderTool(t('makeLink'), () => live.change(invite, number))}
      ${suggested.length > 0 ? html`<p class="quiet">${t('playedWith')}</p><div class="row">${suggested}</div>` : ''}
      ${this.actions.renderField('invitee', { label: t('playerId'), action: t('sendInvitation'), literal: true }, send)}`;
  }

  private renderInvitation({ number, invitation }: Slot): TemplateResult | '' {
    const { t, live } = this;
    if (!invitation) return '';
    const withdraw = this.renderTool(t('withdraw'), () => live.change(withdrawInvitation, number));
    if (!invitation.code) {
      const remind = (): Promise<string> => live.change(remindInvited, number).then(() => t('reminded'));
      return html`<div class="row">${this.renderTool(t('remind'), remind)}${withdraw}</div>`;
    }
    const link = makeLink(this.widget, '/teams', { game: this.game.id, invite: invitation.code });
    return html`<p class="quiet address">${link}</p><p class="quiet">${t('linkHelp')}</p>
      <div class="row">${this.actions.renderCopy('tool', link, t('copyLink'))}${withdraw}</div>`;
  }

  private renderArranging(slot: Slot): TemplateResult {
    const { t, game, live } = this;
    const { number, player, master } = slot;
    const own = game.teams.find(({ slots }) => slots.includes(slot))?.slots ?? [];
    const others = slotsOf(game).filter((other) => !own.includes(other));
    const place = own.indexOf(slot);
    const across = others.find(({ status }) => status === 'empty') ?? others[place] ?? others.at(-1);
    const moveTo = (label: string, target: Slot | undefined): TemplateResult | undefined =>
      target &&
      this.renderTool(label, async () => {
        await live.change(arrangeGame, { teams: swapped(game, number, target.number) });
        this.notify('moved', target.number);
      });
    return html`<div class="row">
      ${moveTo(t('earlier'), own[place - 1])}${moveTo(t('later'), own[place + 1])}${moveTo(t('otherTeam'), across)}
      ${player && !master ? this.renderTool(t('removePlayer'), () => live.change(removePlayer, player.id), 'danger') : ''}
    </div>`;
  }

  /** The button may be gone once it has worked, so the focus goes to the box that held it. */
  private renderTool(label: unknown, work: () => Promise<unknown>, kind?: string): TemplateResult {
    const press = async (): Promise<void> => {
      await this.actions.run('tool', work);
      this.widget.focusOn('.tools');
    };
    return button(label, press, { kind });
  }
}

define('slideboard-slot-tools', SlotTools);
